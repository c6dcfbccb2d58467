import type { Pass } from '../passes/pass'
import { Recording } from '../store/recording'
import type { Diagnostic } from '../text/diagnostics'
import { optimize, type Outcome } from './optimize'
import { replaceFile, type Destination } from './output'
import { planStages, Recorder } from './recorder/recorder'
import type { SourceFile } from './source-file'
import { finish, type Progress } from './work'

/** Runs passes over a valid module, and saves every step. */
export function recordToFile(
  file: SourceFile,
  diagnostics: readonly Diagnostic[],
  passes: readonly Pass[],
  overrideOptnone: boolean,
  destination: Destination,
  onProgress?: (progress: Progress) => void,
): Outcome {
  return replaceFile(destination, (temporary) => {
    const recording = Recording.create(temporary, destination.path)
    try {
      const recorder = Recorder.start(recording, file)
      finish(recorder.recordInput(file, diagnostics), onProgress)
      planStages(recording.write, 0, passes, overrideOptnone)
      return finish(optimize(file.module, passes, { overrideOptnone, recorder }), onProgress)
    } finally {
      recording.close()
    }
  })
}
