import { Char } from '../../text/lexer'
import { MAX_FILE_BYTES } from '../../text/limits'
import type { Header, LogListener } from './dump'
import { HEADER_MARK, parseHeader } from './header'
import { splitDump, type Split } from './split'

const HAS_DUMP: ReadonlySet<Header['event']> = new Set(['start', 'before', 'after', 'invalidated'])
/** LLVM 14's old pass manager puts a component's first function on the line of its header. */
const GLUED = /^\*{3} IR Dump [^*]*\*{3}(?=; Function Attrs|define |declare )/
/** A last line that lacks only its newline. */
const ENDS_WHOLE = /^(?:\}|(?:attributes #|!)\d+ = .*\}|# End machine code .*\.)$/

/** Cuts a stream at its headers. It holds one dump at a time, and tells of each when the next header arrives. */
export class LogReader {
  private buffer = Buffer.allocUnsafeSlow(1 << 21)
  /** The bytes not yet told of run from `start` to `filled`. No header begins before `searched`. */
  private start = 0
  private searched = 0
  private filled = 0
  /** The header whose dump is being collected. `start` is then at the newline that ends it. */
  private open: { header: Header; line: string } | null = null
  private last: { text: Buffer; split: Split } | null = null

  constructor(private readonly listener: LogListener) {}

  push(chunk: Uint8Array): void {
    this.fill(chunk.length, (room) => (room.set(chunk), chunk.length))
  }

  /** Lets `read` put up to `most` bytes in place, which saves a copy. It gives their count, and so does this. */
  fill(most: number, read: (room: Buffer) => number): number {
    this.makeRoom(most)
    const length = read(this.buffer.subarray(this.filled, this.filled + most))
    this.filled += length
    const bytes = this.buffer.subarray(0, this.filled)
    while (this.takeHeader(bytes));
    if (!this.open) this.tellUpTo(Math.max(this.start, bytes.lastIndexOf(Char.Newline) + 1), false)
    return length
  }

  /** Tells of all so far, which the caller knows to end with a whole dump or a whole line. */
  settle(): void {
    this.tellUpTo(this.filled, false)
  }

  /** Tells of the rest. Another stream may follow. */
  end(): void {
    this.tellUpTo(this.filled, true)
    this.start = this.searched = this.filled = 0
    this.last = null
  }

  /** False once no whole line that is left can be one. */
  private takeHeader(bytes: Buffer): boolean {
    const at = bytes.indexOf(HEADER_MARK, this.searched)
    let end = at < 0 ? -1 : bytes.indexOf(Char.Newline, at)
    if (end < 0) {
      this.searched = at < 0 ? Math.max(this.searched, bytes.length - HEADER_MARK.length) : at
      return false
    }
    this.searched = end
    let line = bytes.toString('utf8', at, end)
    const glued = line.endsWith('***') ? null : GLUED.exec(line)
    if (glued) {
      line = glued[0]
      end = at + Buffer.byteLength(line) - 1
      bytes[end] = Char.Newline
    }
    const header = parseHeader(line)
    if (!header) return true
    const hasPrefix = bytes[at - 1] === Char.Space && (bytes[at - 2] === Char.Semicolon || bytes[at - 2] === Char.Hash)
    this.tellUpTo(hasPrefix ? at - 2 : at, false)
    if (HAS_DUMP.has(header.event)) this.open = { header, line }
    else this.listener.entry(header, null)
    this.start = this.open ? end : end + 1
    return true
  }

  private tellUpTo(end: number, atEnd: boolean): void {
    const { open, listener } = this
    let text = this.buffer.subarray(this.start, end)
    this.open = null
    this.start = end
    this.searched = Math.max(this.searched, end)
    if (open) {
      // Windows, a terminal or the clipboard may have been at the ends of its lines.
      if (/\s$/.test(open.line))
        text = Buffer.from(text.toString('latin1').replace(/(?<![ \r])[ \r]+(?=\n)/g, ''), 'latin1')
      if (atEnd && ENDS_WHOLE.test(text.toString('latin1', text.lastIndexOf(Char.Newline) + 1))) {
        text = Buffer.concat([text, Buffer.from('\n')])
      }
      const { dump, length } = this.split(text, atEnd)
      const mayBeBare = open.header.event === 'invalidated' && length === 1
      if (dump || mayBeBare) listener.entry(open.header, dump)
      else listener.broken(open.header, open.line.trimEnd(), atEnd)
      text = text.subarray(length)
    }
    if (text.length > 0) listener.noise(text)
  }

  /** Most dumps repeat the one before, and one comparison costs less than splitting them again. */
  private split(text: Buffer, atEnd: boolean): Split {
    if (atEnd || !this.last?.text.equals(text)) this.last = { text, split: splitDump(text, atEnd) }
    return this.last.split
  }

  private makeRoom(more: number): void {
    const { buffer, start, filled } = this
    if (filled + more <= buffer.length) return
    const needed = filled - start + more
    if (needed > MAX_FILE_BYTES) throw new Error('one dump, or one line, is larger than any module that can be read')
    if (needed * 2 > buffer.length) this.buffer = Buffer.allocUnsafeSlow(needed * 2)
    buffer.copy(this.buffer, 0, start, filled)
    this.last = null
    this.searched -= start
    this.filled -= start
    this.start = 0
  }
}
