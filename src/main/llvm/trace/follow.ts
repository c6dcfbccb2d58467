/** Runs a tool and reads its trace as it comes. */
import { mkdtempSync, rmSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { run, type Launch } from '../process'
import { DumpFolder } from './dump-folder'
import { TraceReader, type TracedStep, type TraceListener } from './reader'

const CHUNK_BYTES = 1 << 16
const POLL_MS = 20
const CRASH = /^(?:(?:rustc-)?LLVM ERROR: |Stack dump:|PLEASE submit a bug report|fatal error: error in backend)/

export interface Following {
  /** `folder` is for the dumps. */
  launch(folder: string): Launch
  /** Whether the launch sends dumps to the folder. */
  usesFolder: boolean
  byNumber: boolean
  listener: TraceListener
  temporary: string
  signal: AbortSignal
  stdout?: 'inherit'
}

export interface Followed {
  status: number
  /** Set if the tool crashed. The step is null if no pass was known to be under way. */
  crash: { step: TracedStep | null } | null
}

/**
 * Standard error is a file: LLVM writes it a token at a time, and with a pipe each write would wake the reader. If the
 * listener throws, or on the signal, the tool is ended.
 */
export async function follow({
  launch,
  usesFolder,
  byNumber,
  listener,
  temporary,
  signal,
  stdout,
}: Following): Promise<Followed> {
  const own = mkdtempSync(join(temporary, 'trace-'))
  const folder = mkdtempSync(join(own, 'dumps-'))
  const file = await open(join(own, 'stderr'), 'a+')
  let saidCrash = false
  const message = (line: string): void => {
    saidCrash ||= CRASH.test(line)
    listener.message(line)
  }
  const reader = new TraceReader({ ...listener, message }, usesFolder ? new DumpFolder(folder) : null, byNumber)
  const stop = new AbortController()
  let ended: Promise<unknown> = Promise.resolve()
  try {
    let hasEnded = false
    const running = run(launch(folder), AbortSignal.any([signal, stop.signal]), { stdout, stderr: file.fd })
    ended = running.catch(() => {}).then(() => (hasEnded = true))
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES)
    for (let position = 0; ;) {
      const isAllThere = hasEnded
      const { bytesRead } = await file.read(chunk, 0, CHUNK_BYTES, position)
      signal.throwIfAborted()
      position += bytesRead
      if (bytesRead > 0) reader.push(chunk.subarray(0, bytesRead))
      else if (isAllThere) break
      if (bytesRead < CHUNK_BYTES) await Promise.race([setTimeout(POLL_MS), ended])
    }
    const { status } = await running
    const crashed = status > 128 || (status !== 0 && saidCrash)
    const step = reader.end(crashed)
    return { status, crash: crashed ? { step } : null }
  } finally {
    stop.abort()
    await ended
    await file.close()
    rmSync(own, { recursive: true, force: true })
  }
}
