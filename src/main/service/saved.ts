/** Recordings in files, as the commands read and write them. */
import { chmodSync, copyFileSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import type { Form } from '../../shared/model/timeline'
import { isRecording } from '../store/identify'
import { Recording } from '../store/recording'
import { stampOf, type Destination } from './destination'
import { attemptTo } from './errors'
import { History } from './history/history'
import { moduleText } from './history/module-text'
import { Replacement } from './output'
import type { Work } from './work'

/** For reading. */
export function openRecording(path: string): Recording {
  for (;;) {
    const stamp = requireRecording(path)
    try {
      return attemptTo(`read ${path}`, () => Recording.open(path))
    } catch (error) {
      // A file that was replaced while it was being checked only seems damaged.
      if (stampOf(path) === stamp) throw error
    }
  }
}

/** For writing too, in a private copy. */
export function copyRecording(path: string, copy: string, mode = 0o600): Recording {
  requireRecording(path)
  attemptTo(`copy ${path} to ${dirname(resolve(copy))}`, () => {
    copyFileSync(path, copy)
    chmodSync(copy, mode)
  })
  return Recording.openCopy(copy, path)
}

/** Gives its stamp. */
function requireRecording(path: string): string {
  if (path === '-') throw new Error('a recording cannot come from standard input; give the name of its file')
  if (!attemptTo(`read ${path}`, () => isRecording(path))) {
    throw new Error(
      `${path}: not an irscope recording; make one with "irscope record --save NAME.irdb -- COMMAND" or "irscope opt FILE --save NAME.irdb"`,
    )
  }
  return stampOf(path)
}

export function readRecording<Result>(path: string, use: (history: History) => Result): Result {
  const recording = openRecording(path)
  try {
    return use(new History(recording.read))
  } finally {
    recording.close()
  }
}

type Use<Result> = (recording: Recording) => Result | Promise<Result>

/** For reading. */
export const withRecording = <Result>(path: string, use: Use<Result>): Promise<Result> =>
  closingAfter(openRecording(path), use)

/** The file appears once `fill` has succeeded. */
export const createRecording = <Result>(destination: Destination, fill: Use<Result>): Promise<Result> =>
  replacing(destination, (temporary) => Recording.create(temporary, destination.path), fill)

/** Changes a copy, which takes the file's place once `change` has succeeded, unless the file was saved meanwhile. */
export async function updateRecording<Result>(path: string, change: Use<Result>): Promise<Result> {
  const destination = { path, kind: 'recording', input: null, revises: requireRecording(path) } as const
  return replacing(destination, (temporary) => copyRecording(path, temporary, statSync(path).mode), change)
}

async function closingAfter<Result>(recording: Recording, use: Use<Result>): Promise<Result> {
  try {
    const result = await use(recording)
    recording.close()
    return result
  } finally {
    recording.abandon()
  }
}

async function replacing<Result>(
  destination: Destination,
  open: (temporary: string) => Recording,
  use: Use<Result>,
): Promise<Result> {
  const replacement = new Replacement(destination)
  try {
    const result = await closingAfter(open(replacement.temporary), use)
    replacement.commit()
    return result
  } finally {
    replacement.discard()
  }
}

/** Of a step that is given as a number or as `last`. */
export function stepNumber({ read }: Pick<History, 'read'>, written: string): number {
  const last = read.lastStep()
  const step = written === 'last' ? last : /^\d+$/.test(written) ? Number(written) : NaN
  if (!(step <= last)) throw new Error(`there is no step '${written}'; the steps are 0 to ${last}, or last`)
  return step
}

/** For a job that needs LLVM IR, where `last` stops short of machine code. */
export function irStepNumber(history: Pick<History, 'read'>, written: string): number {
  return written === 'last' ? history.read.lastIrStep() : stepNumber(history, written)
}

/** The module, or one function, after a step. */
export function* textAfter(history: History, written: string, name?: string): Work<Buffer> {
  const { read } = history
  const step = (name === undefined ? irStepNumber : stepNumber)(history, written)
  if (name === undefined) {
    if (read.isWhole(step)) return yield* moduleText(read, step)
    const whole = read.lastWhole(read.moduleOf(step), step)
    throw new Error(
      `step ${step} has no whole module, since dumps of functions do not add up to one; give --function` +
        (whole === null ? '' : `, or --step ${whole}`) +
        ', or make the log with -print-module-scope',
    )
  }
  const missing = history.whyMissing(name, step)
  const text = missing ? null : read.functionState(history.part(name), step)?.text
  if (!text) throw new Error(missing ?? `'${name}' has no body at step ${step}`)
  const caveat = CAVEATS[history.formAt(name, step)] ?? ''
  return Buffer.concat([Buffer.from(caveat), text.subarray(text.findIndex((byte) => byte !== NEWLINE))])
}

const CAVEATS: Partial<Record<Form, string>> = {
  spliced: '; Only loops were dumped here. The rest is as it was last dumped, with its values numbered to fit.\n',
  stale: '; This is an earlier text: a pass may have changed the function since, and left no dump.\n',
}

const NEWLINE = 10
