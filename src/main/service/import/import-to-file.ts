import { addAbortSignal } from 'node:stream'
import type { Destination } from '../destination'
import { createInBackground } from '../saved-in-background'
import { drive, type Task } from '../work'
import { LogImport } from './import-log'

/** Saves a log, a dump folder, or with `-` standard input, as a recording. */
export function importToFile(
  path: string,
  destination: Destination,
  task: Task,
): Promise<{ steps: number; notices: readonly string[] }> {
  return createInBackground(destination, task.signal, async (write) => {
    const log = new LogImport(write, path === '-' ? '<stdin>' : path)
    await (path === '-' ? log.readStream(addAbortSignal(task.signal, process.stdin)) : drive(log.read(path), task))
    return { steps: log.stepCount, notices: log.notices }
  })
}
