/** Z3, in a process of its own that starts on demand, and is killed when it takes too long. */
import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { readModel } from '../../check/smt/script'
import type { Clock } from './clock'

export type Answer = { kind: 'sat'; model: Map<string, bigint> } | { kind: 'unsat' } | { kind: 'unknown'; why: string }

/** Text, so that it runs alike from the sources and from every bundle. Its argument is the path of the package. */
const PROGRAM = `
const ready = require(process.argv[1]).init()
ready.then(() => process.send('ready'))
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))
process.on('message', async ({ script, milliseconds }) => {
  const { Z3 } = await ready
  const config = Z3.mk_config()
  Z3.set_param_value(config, 'timeout', String(milliseconds))
  const context = Z3.mk_context(config)
  const solver = Z3.mk_solver(context)
  Z3.solver_inc_ref(context, solver)
  Z3.solver_from_string(context, solver, script)
  const error = Z3.get_error_code(context)
  const status = error ? 0 : await Z3.solver_check(context, solver)
  const text = error ? Z3.get_error_msg(context, error)
    : status > 0 ? Z3.model_to_string(context, Z3.solver_get_model(context, solver))
    : status === 0 ? Z3.solver_get_reason_unknown(context, solver) : ''
  process.send({ status, text })
  Z3.solver_dec_ref(context, solver)
  Z3.del_context(context)
  Z3.del_config(config)
})`
const IDLE_MS = 60_000
/** Z3 is asked to stop this much sooner than it is killed, since a new process takes long to start. */
const OWN_SHARE = 0.85

let child: ChildProcess | null = null
let isReady = false
let idle: NodeJS.Timeout | undefined
let queue: Promise<unknown> = Promise.resolve()

/** One script at a time. It rejects only if the check is cancelled. */
export function solve(script: string, clock: Clock): Promise<Answer> {
  const answer = queue.then(() => ask(script, clock))
  queue = answer.catch(() => {})
  return answer
}

async function ask(script: string, clock: Clock): Promise<Answer> {
  await clock.breathe()
  if (clock.isOver) return { kind: 'unknown', why: 'ran out of time' }
  clearTimeout(idle)
  const over = new AbortController()
  // This timer is also what keeps the program alive meanwhile.
  const timer = setTimeout(() => over.abort(), clock.secondsLeft * 1000)
  const signal = AbortSignal.any(clock.signal ? [over.signal, clock.signal] : [over.signal])
  try {
    const solver = (child ??= start())
    const died = once(solver, 'exit', { signal }).then(() => Promise.reject(new Error('its process ended')))
    if (!isReady) await Promise.race([once(solver, 'message', { signal }), died])
    solver.send({ script, milliseconds: Math.ceil(clock.secondsLeft * OWN_SHARE * 1000) + 1 })
    const [{ status, text }] = (await Promise.race([once(solver, 'message', { signal }), died])) as [
      { status: number; text: string },
    ]
    if (status === 0)
      return { kind: 'unknown', why: /timeout|canceled/.test(text) ? 'ran out of time' : `gave up (${text.trim()})` }
    return status > 0 ? { kind: 'sat', model: readModel(text) } : { kind: 'unsat' }
  } catch (error) {
    // One that is still starting will serve the next check.
    if (isReady) stop()
    clock.signal?.throwIfAborted()
    return { kind: 'unknown', why: over.signal.aborted ? 'ran out of time' : `failed: ${(error as Error).message}` }
  } finally {
    clearTimeout(timer)
    over.abort()
    idle = setTimeout(stop, IDLE_MS).unref()
  }
}

function start(): ChildProcess {
  const path = createRequire(import.meta.filename).resolve('z3-solver')
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' }
  const started = spawn(process.execPath, ['-e', PROGRAM, path], { env, stdio: ['ignore', 'ignore', 'ignore', 'ipc'] })
  const forget = (): void => void (child === started && (child = null))
  isReady = false
  started.once('message', () => (isReady ||= child === started))
  started.on('error', forget).on('exit', forget).unref()
  started.channel?.unref()
  return started
}

function stop(): void {
  child?.kill('SIGKILL')
  child = null
}
