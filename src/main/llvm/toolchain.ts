/** A tool, and what it can do. Its version and its help mislead, so each thing is tried on a tiny input, once. */
import { createHash } from 'node:crypto'
import { existsSync, mkdtempSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import * as v from 'valibot'
import type { Tool, ToolKind } from '../../shared/model/recording'
import { kindOf } from './command'
import { clang } from './drivers/clang'
import type { Driver } from './drivers/driver'
import { llc, opt } from './drivers/opt'
import { rustc } from './drivers/rustc'
import { quietCrash, run, type Launch } from './process'
import { cacheFile, configuredTools, readJson, writeJson } from './settings'
import { findTools } from './tools'

export const DRIVERS: Record<ToolKind, Driver> = { opt, llc, clang, rustc }

const TO_FOLDER = ['-print-after-all', '-print-pass-numbers', '-ir-dump-directory=dumps']

/** For each feature, its flags and what they must print. */
const TRIALS = {
  dumpFolder: [TO_FOLDER, /^ Running pass 1 /m],
  // LLVM 19 crashes.
  filteredFolder: [[...TO_FOLDER, '-filter-print-funcs=other'], /^/],
  afterNumber: [['-print-after-pass-number=2'], /IR Dump After/],
  afterNumbers: [['-print-after-pass-number=1,2'], /IR Dump After/],
  loopScope: [['-print-after-all', '-print-loop-func-scope'], /\(loop: /],
  addresses: [['-print-after-all', '-print-inst-addrs'], /; 0x[\da-f]+$/m],
} satisfies Record<string, [string[], RegExp]>

export type Feature = keyof typeof TRIALS

export const toolFacts = v.object({
  /** Its name, and the version of its LLVM. */
  title: v.string(),
  version: v.string(),
  /** Of the program and of what it says of itself. */
  hash: v.string(),
  features: v.array(v.picklist(Object.keys(TRIALS) as Feature[])),
})
export type ToolFacts = v.InferOutput<typeof toolFacts>

export const sha256 = (...parts: (Buffer | string)[]): string =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex')

export async function examineTool(
  kind: ToolKind,
  command: Launch,
  temporary: string,
  signal: AbortSignal,
): Promise<ToolFacts> {
  const driver = DRIVERS[kind]
  const [program] = command.words
  const { said, version } = await askVersion(driver, command, signal)
  if (!version) throw new Error(`${program} does not tell a version of LLVM, so it cannot be recorded`)
  const { size, mtimeMs } = statSync(program)
  const cache = cacheFile(
    `tool-${sha256(`${program} ${size} ${mtimeMs} ${said} ${JSON.stringify(TRIALS)}`).slice(0, 32)}.json`,
  )
  try {
    return v.parse(toolFacts, readJson(cache))
  } catch {
    // It is missing or damaged, so the trials are made.
  }

  const features: Feature[] = []
  for (const [feature, [llvm, expected]] of Object.entries(TRIALS)) {
    const own = mkdtempSync(join(temporary, 'trial-'))
    writeFileSync(join(own, driver.sample.name), driver.sample.text)
    // rustup chooses its rustc by the working folder, so that stays.
    const place = (word: string): string => word.replace(/(?<=^|=)(sample\.\w+|dumps)$/, (name) => join(own, name))
    const words = [...driver.identify(command.words).tool, ...driver.sample.args.map(place)]
    const launch = driver.withFlags({ folder: command.folder, words }, { llvm: llvm.map(place) })
    const { status, stderr } = await run({ ...launch, environment: quietCrash(own) }, signal)
    if (status === 0 && expected.test(stderr) && (feature !== 'dumpFolder' || existsSync(join(own, 'dumps')))) {
      features.push(feature as Feature)
    }
  }
  const facts = {
    title: `${basename(program)} (LLVM ${version})`,
    version,
    hash: sha256(readFileSync(program), said),
    features,
  }
  try {
    writeJson(cache, facts)
  } catch {
    // With no cache, the trials are only made again.
  }
  return facts
}

/** Those of the settings, and then those on the PATH, each once. */
export function listTools(): Promise<Tool[]> {
  const configured = configuredTools()
  const found = ['opt', 'llc', 'clang', 'clang++', 'rustc'].flatMap((name) => findTools(name))
  const identity = (path: string): string => `${realpathSync(path)} ${path.includes('++')}`
  const distinct = found.filter((path, index) => found.findIndex((each) => identity(each) === identity(path)) === index)
  const tools = [...new Set([...configured, ...distinct])].flatMap((path) => {
    const kind = kindOf(path)
    return kind ? [{ path, kind, name: basename(path), configured: configured.includes(path) }] : []
  })
  return Promise.all(
    tools.map(async (tool) => {
      const answer = await askVersion(DRIVERS[tool.kind], { words: [tool.path], folder: '/' }).catch(() => null)
      return { ...tool, version: answer?.version ?? null }
    }),
  )
}

async function askVersion(
  driver: Driver,
  { words, folder }: Launch,
  signal?: AbortSignal,
): Promise<{ said: string; version: string | null }> {
  const { tool, version } = driver.identify(words)
  const { stdout } = await run({ words: [...tool, ...version], folder }, signal, { stdout: 'pipe' })
  const said = (stdout.toString().match(/^.*(?:version|commit-hash).*$/gm) ?? []).join('\n')
  return { said, version: /(?:LLVM|clang) version:? (\d[\w.]*)/.exec(said)?.[1] ?? null }
}
