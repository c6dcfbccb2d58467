/** Where a recording came from: what it takes to run its command again, and to know that the run will be the same. */
import { createHmac, randomBytes } from 'node:crypto'
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import * as v from 'valibot'
import { count } from '../../../shared/api/call'
import { configFile } from '../../llvm/settings'
import { sha256, toolFacts } from '../../llvm/toolchain'
import type { Reader } from '../../store/reader'

const strings = v.array(v.string())

const schema = v.object({
  /** The first is the tool's absolute path. */
  words: v.pipe(strings, v.minLength(1)),
  folder: v.string(),
  /** What the command read from standard input, in base 64. */
  stdin: v.nullable(v.string()),
  /** Of the three above and the two below, by a key that only this user has on this machine. */
  signature: v.string(),
  tool: toolFacts,
  /** The hash of each file that it read. */
  inputs: v.array(v.tuple([v.string(), v.string()])),
  /** The steps of a segment of the trace are numbered in a row from `first`. If it `restarts`, its input comes before. */
  segments: v.array(v.object({ key: v.string(), first: count, count, restarts: v.boolean() })),
  /** The functions whose dumps are there; null if all are. */
  fetched: v.nullable(strings),
  /** Set if there is no outline, but only the steps of these functions and of the module. Then nothing can be added. */
  onlyStepsOf: v.nullable(strings),
  hasRemarks: v.boolean(),
  outcome: v.nullable(v.picklist(['finished', 'failed', 'cancelled'])),
  status: v.nullable(v.number()),
  messages: v.string(),
})
export type Origin = v.InferOutput<typeof schema>
export type StoredSegment = Origin['segments'][number]

/** Null for the built-in passes and for a log. */
export function readOrigin(read: Reader): Origin | null {
  const json = read.runs().at(0)?.command
  if (!json) return null
  try {
    return v.parse(schema, JSON.parse(json))
  } catch {
    throw read.damaged('its command cannot be read')
  }
}

/** Empty if no key can be kept, and then the recording counts as someone else's. */
export function sign({ words, folder, stdin, tool, inputs }: Origin): string {
  try {
    return createHmac('sha256', ownKey())
      .update(JSON.stringify([words, folder, stdin, tool.hash, inputs]))
      .digest('hex')
  } catch {
    return ''
  }
}

export const isOwn = (origin: Origin): boolean => origin.signature !== '' && origin.signature === sign(origin)

const KEY_BYTES = 32

function ownKey(): Buffer {
  const path = configFile('key')
  if (!statSync(path, { throwIfNoEntry: false })) {
    mkdirSync(dirname(path), { recursive: true })
    // Appending, so that two first runs at once agree on the first bytes.
    writeFileSync(path, randomBytes(KEY_BYTES), { flag: 'a', mode: 0o600 })
  }
  const key = readFileSync(path)
  if (key.length < KEY_BYTES) throw new Error(`${path} is too short`)
  return key.subarray(0, KEY_BYTES)
}

/** Of those names that are files. */
export function hashFiles(names: readonly string[], folder: string): Origin['inputs'] {
  return [...new Set(names.map((name) => resolve(folder, name)))].flatMap((path) => {
    const hash = hashOf(path)
    return hash ? [[path, hash]] : []
  })
}

export const changedSince = (what: string): Error =>
  new Error(`${what} since this was recorded, so record the command again`)

export function requireSameInputs({ inputs }: Origin): void {
  for (const [path, old] of inputs) {
    const hash = hashOf(path)
    if (hash !== old) throw changedSince(`${path} has ${hash ? 'changed' : 'gone'}`)
  }
}

function hashOf(path: string): string | null {
  try {
    return statSync(path).isFile() ? sha256(readFileSync(path)) : null
  } catch {
    return null
  }
}
