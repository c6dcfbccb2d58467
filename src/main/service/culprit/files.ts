import { History } from '../history/history'
import { RecordedCommand } from '../record/recorded-command'
import { openRecording } from '../saved'
import type { Timeline } from './search'

export async function withTimeline<Result>(
  path: string,
  trust: boolean | undefined,
  work: (timeline: Timeline) => Promise<Result>,
): Promise<Result> {
  const recording = openRecording(path)
  try {
    const recorded = RecordedCommand.of(recording)
    if (recorded) recorded.trusted ||= !!trust
    return await work({ history: new History(recording.read), recorded })
  } finally {
    recording.close()
  }
}
