import { BackgroundRecording } from '../../store/background'
import { Replacement, type Destination } from '../output'
import { finish, type Progress } from '../work'
import { LogImport } from './import-log'

/** Saves a log, a dump folder, or with `-` standard input, as a recording. */
export async function importToFile(
  path: string,
  destination: Destination,
  onProgress: (progress: Progress) => void,
): Promise<{ steps: number; notices: readonly string[] }> {
  const replacement = new Replacement(destination)
  try {
    const recording = new BackgroundRecording(replacement.temporary, destination.path)
    const log = new LogImport(recording.write, path === '-' ? '<stdin>' : path)
    try {
      if (path === '-') await log.readStream(process.stdin)
      else finish(log.read(path), onProgress)
    } finally {
      await recording.close()
    }
    replacement.commit()
    return { steps: log.stepCount, notices: log.notices }
  } finally {
    replacement.discard()
  }
}
