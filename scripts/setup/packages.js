import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { npm, root, run, say } from '../tools.js'

function packagesIn(lockFile) {
  const path = join(root, lockFile)
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {}
}

export function ensurePackages() {
  const installed = packagesIn('node_modules/.package-lock.json')
  const upToDate = Object.entries(packagesIn('package-lock.json')).every(
    ([path, wanted]) => path === '' || wanted.optional || installed[path]?.version === wanted.version,
  )
  if (upToDate) return
  say('installing packages')
  // better-sqlite3 ships its binaries, yet npm would run node-gyp on it, which needs Python and a compiler.
  run([...npm, 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'])
}
