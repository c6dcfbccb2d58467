import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))
/** Holds all that set-up fetches, apart from npm's and the system's packages. */
export const toolchain = join(root, '.toolchain')
export const isRoot = process.getuid?.() === 0

/** A failure whose message is all that the user needs. */
export class Failure extends Error {}

export function say(message) {
  console.error(`irscope: ${message}`)
}

export function isOnPath(program) {
  return process.env.PATH.split(delimiter).some((folder) => existsSync(join(folder, program)))
}

export function addToPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH
}

/** Runs a command in the project's folder, and gives its output if `stdio` pipes it. */
export function run([program, ...args], options = {}) {
  const done = spawnSync(program, args, { cwd: root, stdio: 'inherit', encoding: 'utf8', ...options })
  if (done.status === 0) return done.stdout
  const cause = done.error?.message ?? done.signal ?? `exit status ${done.status}`
  throw new Failure(`"${[program, ...args].join(' ')}" failed (${cause})`)
}

/** Runs a script's work. A `Failure` is told without its stack, and gives the exit status `status`. */
export async function tellingFailure(work, status = 1) {
  try {
    await work()
  } catch (error) {
    if (!(error instanceof Failure)) throw error
    say(error.message)
    process.exitCode = status
  }
}

/** The folder of an npm package. In an installed copy it may lie beside ours. */
export function packageFolder(name) {
  return dirname(createRequire(import.meta.url).resolve(`${name}/package.json`))
}

export function readJson(...path) {
  return JSON.parse(readFileSync(join(...path), 'utf8'))
}

/** Tries each way, by name, until one works. */
export function fetchFromFirst(what, ways) {
  const causes = []
  for (const [source, fetch] of Object.entries(ways)) {
    say(`fetching ${what} from ${source}`)
    try {
      return fetch()
    } catch (error) {
      if (!(error instanceof Failure)) throw error
      causes.push(`\n  ${source}: ${error.message}`)
    }
  }
  throw new Failure(`cannot fetch ${what}${causes.join('')}`)
}

/** The npm that started this script, run by the present Node. */
export const npm = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm']

/** Goes before a command that opens windows. */
export const virtualDisplay = process.platform === 'linux' ? ['xvfb-run', '-a', '-s', '-screen 0 1600x1000x24'] : []

export function createCondaFolder(folder, spec) {
  run(['micromamba', 'create', '--yes', '--quiet', '--prefix', folder, '--channel', 'conda-forge', spec])
}
