/** Runs a tool, never through a shell, so that all it starts can be ended with it. */
import { spawn, type ChildProcess } from 'node:child_process'
import { constants } from 'node:os'
import { getSystemErrorMap } from 'node:util'

export interface Launch {
  /** The program, by its path, and its arguments. */
  words: string[]
  folder: string
  /** Added to our own. */
  environment?: Record<string, string>
  input?: Buffer
}

export interface Streams {
  /** `inherit` passes it on. By default it is dropped. */
  stdout?: 'inherit' | 'pipe'
  /** A file descriptor. By default it is collected. */
  stderr?: number | 'inherit'
}

export interface Ended {
  /** As a shell tells it: 128 and the number of the signal, if there was one. */
  status: number
  stdout: Buffer
  stderr: string
}

const running = new Set<ChildProcess>()
process.on('exit', () => running.forEach(endTree))

/** Rejects only if the program cannot be started, or with the signal's reason once all of it has been ended. */
export function run(launch: Launch, signal?: AbortSignal, streams: Streams = {}): Promise<Ended> {
  const [program, ...args] = launch.words
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted()
    const child = spawn(program, args, {
      cwd: launch.folder,
      env: { ...process.env, ...launch.environment },
      stdio: [launch.input ? 'pipe' : 'ignore', streams.stdout ?? 'ignore', streams.stderr ?? 'pipe'],
      detached: process.platform !== 'win32',
    })
    const end = (): void => endTree(child)
    signal?.addEventListener('abort', end)
    running.add(child)
    const stdout: Buffer[] = []
    const stderr: Buffer[] = []
    child.stdout?.on('data', (chunk: Buffer) => stdout.push(chunk))
    child.stderr?.on('data', (chunk: Buffer) => stderr.push(chunk))
    // A tool may end without reading its input.
    child.stdin?.on('error', () => {}).end(launch.input)
    child.on('error', ({ errno = 0, message }: NodeJS.ErrnoException) =>
      reject(new Error(`cannot run ${program} in ${launch.folder}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`)),
    )
    child.on('close', (code, killedBy) => {
      signal?.removeEventListener('abort', end)
      running.delete(child)
      if (signal?.aborted) return reject(signal.reason as Error)
      const status = killedBy ? 128 + constants.signals[killedBy] : (code ?? 1)
      resolve({ status, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() })
    })
  })
}

/** The environment in which a crash is over quickly, and leaves its report in `folder`. */
export const quietCrash = (folder: string): Record<string, string> => ({
  TMPDIR: folder,
  LLVM_DISABLE_SYMBOLIZATION: '1',
})

function endTree({ pid }: ChildProcess): void {
  if (pid === undefined) return
  if (process.platform === 'win32') return void spawn('taskkill', ['/pid', String(pid), '/t', '/f'])
  try {
    process.kill(-pid, 'SIGKILL')
  } catch {
    // It has ended by itself.
  }
}
