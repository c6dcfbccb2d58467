import { makeArguments, parseArguments } from '../main/exec/arguments'
import { Machine, type Options } from '../main/exec/machine'
import type { Outcome } from '../main/exec/outcome'
import { showTyped } from '../main/exec/show'
import type { Module } from '../main/ir/module'
import { parse } from './ir'

/** A machine that stands at the start of `main`. */
export function started(source: string | Module, options: Partial<Options> = {}, args = ''): Machine {
  const module = typeof source === 'string' ? parse(source) : source
  const main = module.findGlobal('main')!
  const m = new Machine(module, { memory: 2 ** 22, ...options })
  m.start(main, () => makeArguments(m, main, parseArguments(module, main, args)))
  return m
}

/** The value returned, or else the kind of outcome and its message. */
export function ending(m: Machine, outcome: Outcome = m.finish()): string {
  if (outcome.kind === 'returned') return showTyped(m.module, outcome.type, outcome.value)
  return outcome.kind === 'exited'
    ? `exited ${outcome.status} ${outcome.message}`.trim()
    : `${outcome.kind}: ${outcome.message}`
}
