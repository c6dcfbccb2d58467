/** The thread of a `BackgroundRecording`. An error ends it, and reaches the owner. */
import { parentPort, workerData } from 'node:worker_threads'
import type { WorkerData } from './background'
import { apply, type Change } from './changes'
import { Database } from './database'
import { Versions } from './versions'

const { path, name, backlog } = workerData as WorkerData
// An owner whose thread has failed must not wait for it.
process.on('exit', () => Atomics.store(backlog, 0, -(2 ** 30)))

const database = Database.create(path, name)
const versions = new Versions(database)

parentPort?.on('message', (batch: Change[] | null) => {
  if (batch === null) {
    database.close()
    return parentPort?.close()
  }
  for (const change of batch) apply(database, versions, change)
  Atomics.sub(backlog, 0, 1)
  Atomics.notify(backlog, 0)
})
