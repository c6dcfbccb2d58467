import type { Pass } from '../../passes/pass'
import { BackgroundRecording } from '../../store/background'
import type { Diagnostic } from '../../text/diagnostics'
import { optimize, type Outcome } from '../optimize'
import { Replacement, type Destination } from '../output'
import { planStages, Recorder } from './recorder'
import type { SourceFile } from '../source-file'
import { finish, type Progress } from '../work'

export interface RecordOptions {
  passes: readonly Pass[]
  overrideOptnone: boolean
  destination: Destination
  onProgress(progress: Progress): void
  /** Runs after the passes, while the other thread is still writing. */
  afterPasses(): void
}

/** Runs passes over a valid module, and saves every step. */
export async function recordToFile(
  file: SourceFile,
  diagnostics: readonly Diagnostic[],
  { passes, overrideOptnone, destination, onProgress, afterPasses }: RecordOptions,
): Promise<Outcome> {
  const replacement = new Replacement(destination)
  try {
    const recording = new BackgroundRecording(replacement.temporary, destination.path)
    let outcome: Outcome
    try {
      const recorder = Recorder.start(recording.write, file)
      finish(recorder.recordInput(file, diagnostics), onProgress)
      planStages(recording.write, 0, passes, overrideOptnone)
      outcome = finish(optimize(file.module, passes, { overrideOptnone, recorder }), onProgress)
      afterPasses()
    } finally {
      await recording.close()
    }
    replacement.commit()
    return outcome
  } finally {
    replacement.discard()
  }
}
