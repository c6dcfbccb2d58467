/** Recording to a file, and adding to one, as the command line does. */
import { chmodSync, statSync } from 'node:fs'
import type { Command } from '../../../shared/recording'
import { Recording } from '../../store/recording'
import { noSuchFunction } from '../errors'
import { symbolOf } from '../history/function-names'
import { History } from '../history/history'
import { checkDestination, Replacement, type Destination } from '../output'
import { openRecording, stepNumber, textAfter } from '../saved'
import { finish } from '../work'
import type { Task } from './compilation'
import { record, recordAgain } from './record'
import { RecordedCommand } from './recorded-command'

export interface Recorded {
  /** The command's; null if it was cancelled. */
  status: number | null
  steps: number
  /** Whether some functions have no dumps. */
  isOutline: boolean
  notices: string[]
}

export async function recordCommandToFile(
  command: Command,
  functions: string[],
  destination: Destination,
  task: Task,
): Promise<Recorded> {
  const [origin, summary] = await replacing(destination, creating(destination.path), async (recording) => {
    const { recorded, status } = await record(command, { ...task, recording, functions, attached: true })
    const { read } = recording
    const summary = {
      status,
      steps: read.lastStep(),
      isOutline: !!recorded.origin.fetched,
      notices: read.module().notices,
    }
    return [recorded.origin, summary] as const
  })
  // Only an outline tells where a tool crashed.
  if (origin.onlyStepsOf && origin.outcome === 'failed')
    await fetchToFile(destination.path, { names: [], remarks: true }, task)
  return summary
}

export interface Fetching {
  names: string[]
  /** All functions whose name holds this. */
  matching?: string
  all?: boolean
  remarks?: boolean
  trust?: boolean
}

/** Gives whether the steps were numbered afresh. On the signal it keeps what came; an error leaves the file as it was. */
export function fetchToFile(path: string, asked: Fetching, task: Task): Promise<boolean> {
  const destination = { path, kind: 'recording', input: null } as const
  return using(openRecording(path), async (saved) => {
    const old = RecordedCommand.of(saved)
    if (!old) throw new Error(`${path} was not recorded from a command, so there is nothing to fetch`)
    old.trusted ||= !!asked.trust
    const functions = functionsAsked(saved, asked)
    if (!old.lacks(functions, asked.remarks)) return false
    if (old.origin.onlyStepsOf) {
      await replacing(destination, creating(path), async (recording) => {
        const { recorded } = await recordAgain(old, { ...task, recording, functions })
        await recorded.fetch(functions, task, asked.remarks)
        task.signal.throwIfAborted()
      })
      return true
    }
    await replacing(
      destination,
      (temporary) => copying(path, temporary),
      (recording) =>
        new RecordedCommand(recording, old.origin, old.trusted)
          .fetch(functions, task, asked.remarks)
          .catch((error: unknown) => {
            if (!task.signal.aborted) throw error
          }),
    )
    return false
  })
}

function functionsAsked({ read }: Recording, { names, matching = '', all }: Fetching): string[] {
  const known = new Set(read.definitions().map(({ name }) => name))
  const matches = all || matching ? [...known].filter((name) => name.includes(all ? '' : matching)) : []
  if (matching && matches.length === 0) throw new Error(`no function's name holds '${matching}'`)
  for (const name of names) if (!known.has(symbolOf(name))) throw noSuchFunction(name, known)
  return [...names.map(symbolOf), ...matches]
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

const creating =
  (name: string) =>
  (temporary: string): Recording =>
    Recording.create(temporary, name)

/** A copy is private as a rule, but this one is to take the place of the file. */
function copying(path: string, temporary: string): Recording {
  const recording = openRecording(path, temporary)
  chmodSync(temporary, statSync(path).mode)
  return recording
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
    // The command may have written its own output there meanwhile.
    checkDestination(destination)
    replacement.commit()
    return result
  } finally {
    replacement.discard()
  }
}
