/** Pass logs and dump folders, read into a recording. */
import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs'
import { messageOf } from '../../../shared/message-of'
import { dumpFiles } from '../../llvm/log/folder'
import { LogReader } from '../../llvm/log/reader'
import type { Writer } from '../../store/writer'
import { attemptTo } from '../errors'
import { finish, type Work } from '../work'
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
    else yield* this.readFile(path)
    this.end()
  }

  async readStream(stream: AsyncIterable<Buffer>): Promise<void> {
    let isFirst = true
    for await (const chunk of stream) {
      this.naming(() => {
        if (isFirst) checkIsText(chunk)
        this.reader.push(chunk)
      })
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
      finish(this.readFile(file.path))
      this.naming(() => this.reader.end())
      yield { label: LABEL, done, total: files.length }
    }
  }

  private *readFile(path: string): Work {
    const file = attemptTo(`read ${path}`, () => openSync(path, 'r'))
    try {
      const total = fstatSync(file).size
      let done = 0
      const read = (room: Buffer): number => {
        const length = readSync(file, room)
        if (done === 0) checkIsText(room.subarray(0, length))
        return length
      }
      for (let length; (length = this.naming(() => this.reader.fill(CHUNK, read))) > 0;) {
        yield { label: LABEL, done: (done += length), total }
      }
    } finally {
      closeSync(file)
    }
  }

  private end(): void {
    this.naming(() => {
      this.reader.end()
      this.pairing.finish()
    })
    this.hasEnded = true
  }

  private naming<Result>(work: () => Result): Result {
    try {
      return work()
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
