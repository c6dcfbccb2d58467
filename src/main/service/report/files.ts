import { History } from '../history/history'
import { Views } from '../history/views'
import { Notes } from '../notes'
import { withRecording } from '../saved'
import type { ReportSource } from './collect'

/** Opens a saved recording for as long as `use` takes. */
export function withReportSource<Result>(
  path: string,
  use: (source: ReportSource) => Promise<Result>,
): Promise<Result> {
  return withRecording(path, (recording) => {
    const history = new History(recording.read)
    return use({ history, notes: new Notes(recording.notes, history), views: new Views(history, () => null) })
  })
}
