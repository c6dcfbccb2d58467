/** Adds to a saved recording of a command, by running that again. */
import { symbolOf } from '../../../shared/display/names'
import type { Recording } from '../../store/recording'
import { noSuchFunction } from '../errors'
import { createRecording, updateRecording, withRecording } from '../saved'
import type { Task } from '../work'
import { recordAgain } from './record'
import { RecordedCommand } from './recorded-command'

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
  const commandOf = (recording: Recording): RecordedCommand => {
    const command = RecordedCommand.of(recording, asked.trust)
    if (command) return command
    throw new Error(`${path} was not recorded from a command, so there is nothing to fetch`)
  }
  return withRecording(path, async (saved) => {
    const old = commandOf(saved)
    const functions = functionsAsked(saved, asked)
    if (!old.lacks(functions, asked.remarks)) return false
    if (old.origin.onlyStepsOf) {
      await createRecording({ path, kind: 'recording', input: null }, async (recording) => {
        const { recorded } = await recordAgain(old, { ...task, recording, functions })
        await recorded.fetch(functions, task, asked.remarks)
        task.signal.throwIfAborted()
      })
      return true
    }
    await updateRecording(path, (recording) =>
      commandOf(recording)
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
