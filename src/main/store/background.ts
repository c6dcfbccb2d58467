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
const BYTES_PER_CHANGE = 200
const LONGEST_BACKLOG = 32
const PATIENCE_MS = 100

/** A new recording that is only written to. Another thread fills it, so that the passes need not wait. */
export class BackgroundRecording {
  readonly write = new Writer((change) => this.add(change))
  private readonly backlog = new Int32Array(new SharedArrayBuffer(4))
  private readonly worker: Worker
  private readonly ended: Promise<unknown>
  private batch: Change[] = []
  private bytes = 0

  /** `name` is what messages call it. */
  constructor(path: string, name: string) {
    const workerData: WorkerData = { path, name, backlog: this.backlog }
    this.worker = new Worker(join(import.meta.dirname, 'store-worker.cjs'), { workerData })
    this.ended = once(this.worker, 'exit')
  }

  /** Resolves once the file is whole, or rejects with the first error in writing it. */
  async close(): Promise<void> {
    this.flush()
    this.worker.postMessage(null)
    await this.ended
  }

  private add(change: Change): void {
    this.batch.push(change)
    this.bytes += BYTES_PER_CHANGE + (change[3]?.length ?? 0)
    if (this.bytes >= BATCH_BYTES) this.flush()
  }

  private flush(): void {
    const waiting = Atomics.add(this.backlog, 0, 1) + 1
    this.worker.postMessage(this.batch)
    this.batch = []
    this.bytes = 0
    if (waiting > LONGEST_BACKLOG) Atomics.wait(this.backlog, 0, waiting, PATIENCE_MS)
  }
}
