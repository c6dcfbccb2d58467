import type { Reader } from '../../store/reader'
import type { Work } from '../work'

/** The module after `step`. */
export function* moduleText(read: Reader, step: number, { definitions = true } = {}): Work<Buffer> {
  const parts = read.parts(step, { definitions })
  const texts: Buffer[] = []
  for (const [done, { version }] of parts.entries()) {
    texts.push(read.text(version))
    yield { label: 'Reading the recording', done, total: parts.length }
  }
  return Buffer.concat(texts)
}
