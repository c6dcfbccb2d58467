import type { Code } from '../../shared/code'
import { highlight } from '../text/highlight'

const NEWLINE = 10
/** One line start in this many is kept. */
const STRIDE = 256

/** The input as written, a page of lines at a time. */
export class SourceLines {
  readonly total: number
  private readonly starts: number[] = []

  constructor(private readonly bytes: Buffer) {
    let count = 0
    for (let at = 0; at < bytes.length; at = this.nextLine(at)) if (count++ % STRIDE === 0) this.starts.push(at)
    this.total = count
  }

  page(offset: number, limit: number): Code {
    const text = this.bytes.toString('utf8', this.start(offset), this.start(offset + limit))
    return highlight(Buffer.from(text.replace(/\r?\n$/, '').replaceAll('\r\n', '\n')))
  }

  private start(line: number): number {
    if (line >= this.total) return this.bytes.length
    let at = this.starts[Math.floor(line / STRIDE)]
    for (let rest = line % STRIDE; rest > 0; rest--) at = this.nextLine(at)
    return at
  }

  private nextLine(at: number): number {
    return this.bytes.indexOf(NEWLINE, at) + 1 || this.bytes.length
  }
}
