import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { npm, readJson, root, run, say } from '../tools.js'

function packagesIn(lockFile) {
  return existsSync(join(root, lockFile)) ? readJson(root, lockFile).packages : {}
}

export function ensurePackages() {
  const installed = packagesIn('node_modules/.package-lock.json')
  const upToDate = Object.entries(packagesIn('package-lock.json')).every(
    ([path, wanted]) => path === '' || wanted.optional || installed[path]?.version === wanted.version,
  )
  if (upToDate) return
  say('installing packages')
  // The npm that started us passes on its own settings, such as those of `npm pack --dry-run`.
  // better-sqlite3 ships its binaries, yet npm would run node-gyp on it, which needs Python and a compiler.
  run([...npm, 'ci', '--no-global', '--no-dry-run', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'])
}
