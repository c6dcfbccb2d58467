import type { Pass } from '../../passes/pass'
import type { Diagnostic } from '../../text/diagnostics'
import type { Destination } from '../destination'
import type { IrFile } from '../ir-file'
import { optimize, type PassMishaps } from '../optimize'
import { createInBackground } from '../saved-in-background'
import { planStages, Recorder } from './recorder'
import { drive, type Task } from '../work'

export interface PassRunOptions {
  passes: readonly Pass[]
  overrideOptnone: boolean
  destination: Destination

  /** Runs after the passes, while the other thread is still writing. */
  afterPasses(): void
}

/** Runs passes over a valid module, and saves every step. */
export function recordToFile(
  file: IrFile,
  diagnostics: readonly Diagnostic[],
  { passes, overrideOptnone, destination, afterPasses }: PassRunOptions,
  task: Task,
): Promise<PassMishaps> {
  return createInBackground(destination, task.signal, async (write) => {
    const recorder = Recorder.start(write, file)
    await drive(recorder.recordInput(file, diagnostics), task)
    planStages(write, 0, passes, overrideOptnone)
    const mishaps = await drive(optimize(file.module, passes, { overrideOptnone, recorder }), task)
    afterPasses()
    return mishaps
  })
}
