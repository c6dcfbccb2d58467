import type { Reader } from '../../store/reader'
import type { Work } from '../work'

/** The module after `step`. It is for reading only, since the store goes on using it. */
export function* moduleText(read: Reader, step: number, { definitions = true } = {}): Work<Buffer> {
  const parts = read.parts(step, { definitions })
  const text = read.roomFor(parts)
  const versions = parts.map(({ version }) => version)
  for (const done of read.join(versions, text, definitions)) {
    yield { label: 'Reading the recording', done, total: parts.length }
  }
  return text
}
