/** Pass logs and dump folders, read into a recording. */
import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs'
import { extname } from 'node:path'
import { dumpFiles } from '../../llvm/log/folder'
import { LogReader } from '../../llvm/log/reader'
import type { Writer } from '../../store/writer'
import { attemptTo, messageOf } from '../errors'
import type { Work } from '../work'
import { Pairing } from './pairing'
import { PipelineWriter } from './pipeline-writer'

/** Small enough to stay in the processor's cache while it is searched and compared. */
const CHUNK = 1 << 18
const LABEL = 'Reading the log'
const PACKED: Record<string, string> = { '1f8b': 'gzip', '28b5': 'zstd', fd37: 'xz' }

/** One import. It can be ended at any point, and keeps what it has read. */
export class LogImport {
  private readonly writer: PipelineWriter
  private readonly pairing: Pairing
  private readonly reader: LogReader
  private hasEnded = false

  /** `name` is what messages call the log. */
  constructor(
    write: Writer,
    private readonly name: string,
  ) {
    this.writer = new PipelineWriter(write)
    this.pairing = new Pairing(this.writer, { tool: 'a saved log' })
    this.reader = new LogReader(this.pairing)
  }

  get hasSteps(): boolean {
    return this.writer.lastStep > 1
  }

  get stepCount(): number {
    return Math.max(0, this.writer.lastStep)
  }

  get notices(): readonly string[] {
    return this.pairing.notices
  }

  /** Reads a file or a folder to its end. */
  *read(path: string): Work {
    if (attemptTo(`read ${path}`, () => statSync(path).isDirectory())) yield* this.readFolder(path)
    else {
      let done = 0
      for (const { chunk, total } of chunksOf(path)) {
        this.push(chunk, done === 0)
        yield { label: LABEL, done: (done += chunk.length), total }
      }
    }
    this.end()
  }

  async readStream(stream: AsyncIterable<Buffer>): Promise<void> {
    let isFirst = true
    for await (const chunk of stream) {
      this.push(chunk, isFirst)
      isFirst = false
    }
    this.end()
  }

  /** For an import that did not reach the end of its log. */
  abandon(): void {
    if (this.hasEnded || !this.hasSteps) return
    this.writer.notice(`Only the first ${this.stepCount} steps of the log were read.`)
    this.writer.finish()
  }

  private *readFolder(path: string): Work {
    const files = attemptTo(`read ${path}`, () => dumpFiles(path))
    if (files.length === 0) {
      throw new Error(`${path}: the folder holds no dumps; fill it with -print-after-all -ir-dump-directory=FOLDER`)
    }
    for (const [done, file] of files.entries()) {
      if (done > 0 && file.module !== files[done - 1].module) this.pairing.endModule()
      for (const { chunk } of chunksOf(file.path)) this.push(chunk, false)
      this.naming(() => this.reader.end())
      yield { label: LABEL, done, total: files.length }
    }
  }

  private push(chunk: Buffer, isFirst: boolean): void {
    this.naming(() => {
      if (isFirst) checkIsText(chunk)
      this.reader.push(chunk)
    })
  }

  private end(): void {
    this.naming(() => {
      this.reader.end()
      this.pairing.finish()
    })
    this.hasEnded = true
  }

  private naming(work: () => void): void {
    try {
      work()
    } catch (error) {
      throw new Error(`${this.name}: ${messageOf(error)}`, { cause: error })
    }
  }
}

function checkIsText(start: Buffer): void {
  const magic = start.toString('hex', 0, 2)
  if (magic === 'fffe' || magic === 'feff') throw new Error('the log is UTF-16; convert it to UTF-8 first')
  const packer = PACKED[magic]
  if (packer) throw new Error(`the log is compressed; use "${packer} -dc FILE | irscope import - --save NAME.irdb"`)
}

let room: Buffer | undefined

/** Each chunk takes the place of the last. */
function* chunksOf(path: string): Generator<{ chunk: Buffer; total: number }> {
  const file = attemptTo(`read ${path}`, () => openSync(path, 'r'))
  const buffer = (room ??= Buffer.allocUnsafeSlow(CHUNK))
  try {
    const total = fstatSync(file).size
    for (let length; (length = attemptTo(`read ${path}`, () => readSync(file, buffer))) > 0;) {
      yield { chunk: buffer.subarray(0, length), total }
    }
  } finally {
    closeSync(file)
  }
}

/** How far into a file its first header may be. */
const SNIFFED = 4 << 20
const HEADER_LINE = /^(?:[;#] )?\*\*\* IR Dump .* \*\*\*.*$/gm
const IR_LINE = /^(?:define |declare |target |source_filename|[@%!]\S* = )/m

/** Whether it is a folder or a log, rather than IR. One dump, saved as `.ll`, is IR. */
export function isLog(path: string): boolean {
  const stats = statSync(path)
  if (!stats.isFile()) return stats.isDirectory()
  const ending = extname(path).toLowerCase()
  let text = ''
  for (const { chunk } of chunksOf(path)) {
    text += chunk.toString('latin1')
    // A first dump can be of any size, but a file of IR has no header, or one at its start.
    if (text.length >= SNIFFED || (ending === '.ll' && !text.includes('*** IR Dump '))) break
  }
  const headers = text.match(HEADER_LINE)?.length ?? 0
  return headers > (ending === '.ll' ? 1 : 0) || (['.log', '.txt', '.err'].includes(ending) && !IR_LINE.test(text))
}
