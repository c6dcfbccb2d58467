/** Recording to a file, and adding to one, as the command line does. */
import type { Command } from '../../../shared/recording'
import { Recording } from '../../store/recording'
import { noSuchFunction } from '../errors'
import { symbolOf } from '../history/function-names'
import { History } from '../history/history'
import { Replacement, type Destination } from '../output'
import { openRecording, stepNumber, textAfter } from '../saved'
import { finish } from '../work'
import type { Task } from './compilation'
import { record } from './record'
import { RecordedCommand } from './recorded-command'

export interface Recorded {
  /** The command's; null if it was cancelled. */
  status: number | null
  steps: number
  /** Whether some functions have no dumps. */
  isOutline: boolean
  notices: string[]
}

export function recordCommandToFile(
  command: Command,
  functions: string[],
  destination: Destination,
  task: Task,
): Promise<Recorded> {
  const create = (temporary: string): Recording => Recording.create(temporary, destination.path)
  return replacing(destination, create, async (recording) => {
    const { recorded, status } = await record(command, { ...task, recording, functions, attached: true })
    const { read } = recording
    return { status, steps: read.lastStep(), isOutline: !!recorded.origin.fetched, notices: read.module().notices }
  })
}

export interface Fetching {
  names: string[]
  /** All functions whose name holds this. */
  matching?: string
  all?: boolean
  remarks?: boolean
  trust?: boolean
}

/** On the signal it keeps what came; after an error the file is as it was. */
export function fetchToFile(
  path: string,
  { names, matching, all, remarks, trust }: Fetching,
  task: Task,
): Promise<void> {
  const copy = (temporary: string): Recording => openRecording(path, temporary)
  return replacing({ path, kind: 'recording', input: null }, copy, async (recording) => {
    const recorded = RecordedCommand.of(recording)
    if (!recorded) throw new Error(`${path} was not recorded from a command, so there is nothing to fetch`)
    recorded.trusted ||= !!trust
    const known = new Set(recording.read.definitions().map(({ name }) => name))
    const matches = matching === undefined ? [] : [...known].filter((name) => name.includes(matching))
    if (matching !== undefined && matches.length === 0) throw new Error(`no function's name holds '${matching}'`)
    for (const name of names.map(symbolOf)) if (!known.has(name)) throw noSuchFunction(name, known)
    try {
      await recorded.fetch(all ? null : [...names.map(symbolOf), ...matches], task, remarks)
    } catch (error) {
      if (!task.signal.aborted) throw error
    }
  })
}

/** As `textAfter`, but a module that a recorded command left out is got by running that again. */
export function fetchTextAfter(
  path: string,
  { step: written, function: name, trust }: { step: string; function?: string; trust?: boolean },
  task: Task,
): Promise<Buffer> {
  return using(openRecording(path), (recording) => {
    const recorded = RecordedCommand.of(recording)
    const step = stepNumber(recording, written)
    if (recorded && name === undefined) {
      recorded.trusted ||= !!trust
      return recorded.moduleAt(step, task)
    }
    const history = new History(recording.read)
    if (recorded && name !== undefined && recorded.lacks([symbolOf(name)]) && history.whyMissing(name, step)) {
      throw new Error(
        `the dumps of '${name}' are not in the recording yet; "irscope fetch ${path} -f ${name}" adds them`,
      )
    }
    return finish(textAfter(history, written, name), task.onProgress)
  })
}

/** The shell command that prints the module after a step. */
export function commandForStep(path: string, written: string): Promise<string> {
  return using(openRecording(path), (recording) => {
    const command = RecordedCommand.of(recording)?.commandFor(stepNumber(recording, written))
    if (command) return command
    throw new Error(`no command prints step ${written}: it is not a pass that a recorded tool ran on LLVM IR`)
  })
}

async function using<Result>(
  recording: Recording,
  work: (recording: Recording) => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work(recording)
  } finally {
    recording.close()
  }
}

async function replacing<Result>(
  destination: Destination,
  open: (temporary: string) => Recording,
  work: (recording: Recording) => Promise<Result>,
): Promise<Result> {
  const replacement = new Replacement(destination)
  try {
    const result = await using(open(replacement.temporary), work)
    replacement.commit()
    return result
  } finally {
    replacement.discard()
  }
}
