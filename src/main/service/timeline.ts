import { History } from './history/history'
import { RecordedCommand } from './record/recorded-command'
import { withRecording } from './saved'

/** A recording's steps, with the means to get what it lacks. */
export interface Timeline {
  history: History
  /** Null for the built-in passes and for a log. */
  recorded: RecordedCommand | null
}

/** Of a saved recording, for reading. `trust` is the user's consent to run its command. */
export function withTimeline<Result>(
  path: string,
  trust: boolean | undefined,
  use: (timeline: Timeline) => Result | Promise<Result>,
): Promise<Result> {
  return withRecording(path, (recording) =>
    use({ history: new History(recording.read), recorded: RecordedCommand.of(recording, trust) }),
  )
}
