import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Change } from './changes'
import { Writer } from './writer'

export interface WorkerData {
  path: string
  name: string
  /** Holds the number of batches that are sent and not yet applied. */
  backlog: Int32Array
}

const BATCH_BYTES = 1 << 19
const BATCH_CHANGES = 1000
const LONGEST_BACKLOG = 32
const PATIENCE_MS = 100

/** A new recording that is only written to. Another thread fills it, so that the passes need not wait. */
export class BackgroundRecording {
  readonly write = new Writer((change) => this.add(change))
  private readonly backlog = new Int32Array(new SharedArrayBuffer(4))
  private readonly worker: Worker
  private readonly ended: Promise<unknown>
  private batch: Change[] = []
  /** Holds the batch's texts, and is handed over with it. */
  private room = Buffer.allocUnsafeSlow(BATCH_BYTES)
  private bytes = 0

  /** `name` is what messages call it. */
  constructor(path: string, name: string) {
    const workerData: WorkerData = { path, name, backlog: this.backlog }
    this.worker = new Worker(join(import.meta.dirname, 'store-worker.cjs'), { workerData })
    this.ended = once(this.worker, 'exit')
    // `close` tells of it, however much later.
    this.ended.catch(() => {})
  }

  /** Resolves once the file is whole, or rejects with the first error in writing it. */
  async close(): Promise<void> {
    this.flush()
    this.worker.postMessage(null)
    await this.ended
  }

  private add(change: Change): void {
    const content = change[3]
    if (this.batch.length >= BATCH_CHANGES || (content?.length ?? 0) > this.room.length - this.bytes) {
      this.flush(content?.length)
    }
    if (content instanceof Uint8Array) {
      this.room.set(content, this.bytes)
      change[3] = new Uint8Array(this.room.buffer, this.bytes, content.length)
    }
    this.bytes += content?.length ?? 0
    this.batch.push(change)
  }

  /** The next batch will have room for `needed` bytes. */
  private flush(needed = 0): void {
    const waiting = Atomics.add(this.backlog, 0, 1) + 1
    this.worker.postMessage(this.batch, [this.room.buffer])
    this.batch = []
    this.room = Buffer.allocUnsafeSlow(Math.max(BATCH_BYTES, needed))
    this.bytes = 0
    if (waiting > LONGEST_BACKLOG) Atomics.wait(this.backlog, 0, waiting, PATIENCE_MS)
  }
}
