import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeNotices } from './notices.js'
import { root, run, say } from './tools.js'

/** Holds the fingerprint of the sources that out/ was built from. It goes whenever out/main is rebuilt. */
const stamp = join(root, 'out', 'main', 'sources.sha256')

function fingerprint() {
  const settings = readdirSync(root).filter((name) => /\.(json|config\.[jt]s)$/.test(name))
  const sources = ['src', 'resources', 'scripts'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
  )
  const hash = createHash('sha256')
  for (const path of [...settings, ...sources]) {
    const { size, mtimeMs } = statSync(join(root, path))
    hash.update(`${path} ${size} ${mtimeMs}\n`)
  }
  return hash.digest('hex')
}

export function build() {
  say('building')
  const sources = fingerprint()
  rmSync(stamp, { force: true })
  run(['vite', 'build', '--config', 'vite.cli.config.ts', '--logLevel', 'warn'])
  run(['electron-vite', 'build', '--logLevel', 'warn'])
  writeNotices()
  writeFileSync(stamp, sources)
}

export function buildIfStale() {
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== fingerprint()) build()
}
