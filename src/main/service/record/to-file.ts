/** Records a command to a file, as the command line does. */
import type { Command } from '../../../shared/model/recording'
import type { Destination } from '../destination'
import { createRecording } from '../saved'
import type { Task } from '../work'
import { fetchToFile } from './fetch-to-file'
import { record } from './record'

export interface RecordingSummary {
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
): Promise<RecordingSummary> {
  const [origin, summary] = await createRecording(destination, async (recording) => {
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
