import type { Reader } from '../../store/reader'
import type { Work } from '../work'

/** The module after `step`. */
export function* moduleText(read: Reader, step: number, { definitions = true } = {}): Work<Buffer> {
  const parts = read.parts(step, { definitions })
  const text = read.roomFor(parts)
  let at = 0
  for (const [done, { version }] of parts.entries()) {
    at += read.text(version).copy(text, at)
    yield { label: 'Reading the recording', done, total: parts.length }
  }
  return text
}
