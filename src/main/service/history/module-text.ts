import type { Reader } from '../../store/reader'
import type { Work } from '../work'

/** The module after `step`; with `definitionsAt`, its function bodies are those of that step. */
export function* moduleText(read: Reader, step: number, definitionsAt = step): Work<Buffer> {
  const parts = read.parts(step)
  const others = definitionsAt === step ? parts : read.parts(definitionsAt)
  const texts: Buffer[] = []
  for (const [done, part] of parts.entries()) {
    const { version } = part.defined ? others[done] : part
    if (version !== null) texts.push(read.text(version))
    yield { label: 'Reading the recording', done, total: parts.length }
  }
  return Buffer.concat(texts)
}
