import { BackgroundRecording } from '../store/background'
import type { Writer } from '../store/writer'
import type { Destination } from './destination'
import { Replacement } from './output'

/** As `createRecording`, for one that is only written to. Another thread does that. */
export async function createInBackground<Result>(
  destination: Destination,
  signal: AbortSignal,
  fill: (write: Writer) => Promise<Result>,
): Promise<Result> {
  const replacement = new Replacement(destination)
  try {
    const recording = new BackgroundRecording(replacement.temporary, destination.path)
    const result = await fill(recording.write).finally(() => recording.close())
    // Ctrl+C also ends the tool that feeds a pipe, so the input may only seem complete.
    signal.throwIfAborted()
    replacement.commit()
    return result
  } finally {
    replacement.discard()
  }
}
