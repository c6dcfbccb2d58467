/** The thread of a `BackgroundRecording`. An error ends it, and reaches the owner. */
import { parentPort, workerData } from 'node:worker_threads'
import type { WorkerData } from './background'
import type { Change } from './changes'
import { Recording } from './recording'

const { path, name, backlog } = workerData as WorkerData
// An owner whose thread has failed must not wait for it.
process.on('exit', () => Atomics.store(backlog, 0, -(2 ** 30)))

const recording = Recording.create(path, name)

parentPort?.on('message', (batch: Change[] | null) => {
  if (batch === null) {
    recording.close()
    return parentPort?.close()
  }
  for (const change of batch) recording.apply(change)
  Atomics.sub(backlog, 0, 1)
  Atomics.notify(backlog, 0)
})
