import { History } from '../history/history'
import { Views } from '../history/views'
import { Notes } from '../notes'
import { openRecording } from '../saved'
import type { ReportSource } from './collect'

/** Opens a saved recording for as long as `use` takes. */
export async function withReportSource<Result>(
  path: string,
  use: (source: ReportSource) => Promise<Result>,
): Promise<Result> {
  const recording = openRecording(path)
  try {
    const history = new History(recording.read)
    const notes = new Notes(recording.notes, history)
    return await use({ history, notes, views: new Views(history, () => null) })
  } finally {
    recording.close()
  }
}
