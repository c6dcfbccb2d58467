import { counted } from '../../../shared/display/format'
import type { RunOutcome, RunPlace, TrailStop } from '../../../shared/model/run'
import { findFlaw, type Flawed, type Trail } from '../../exec/datum'
import type { Frame } from '../../exec/frame'
import type { Machine } from '../../exec/machine'
import type { Outcome } from '../../exec/outcome'
import { showTyped } from '../../exec/show'
import type { Site } from '../../exec/site'
import type { Body } from '../../ir/body'
import type { Module } from '../../ir/module'
import type { Value } from '../../ir/value'
import { MAX_NESTING } from '../../text/limits'
import { typeText } from '../../text/printer/type'

/** Turns the state of a machine into plain data. */
export class Describer {
  constructor(
    private readonly m: Machine,
    private readonly identify: (body: Body, local: Value) => Pick<RunPlace, 'function' | 'id'>,
  ) {}

  place({ routine: { body, speller }, inst, type }: Site): RunPlace {
    const { module } = this.m
    const text = (type.kind === 'void' ? '' : `${speller.value(inst)} = `) + speller.operation(inst)
    return { ...this.identify(body, inst), text, source: sourceOf(module, body.location(inst)) }
  }

  trail(flaw: Flawed | null): TrailStop[] {
    const stops: TrailStop[] = []
    for (let stop: Trail | null = flaw?.trail ?? null; stop; stop = stop.from) {
      const [last, next] = [stops.at(-1), this.stop(stop)]
      // An instruction that made the value need not also be listed as passing it on.
      if (last && !stop.from && next.place && last.step === next.step && last.place?.id === next.place.id) stops.pop()
      stops.push(next)
    }
    return stops
  }

  outcome(outcome: Outcome): RunOutcome {
    const { module, steps, site } = this.m
    const bare = { outcome: outcome.kind, value: null, status: null, callee: null, earlier: null, trail: [] }
    const after = `after ${counted(steps, 'instruction')}`
    switch (outcome.kind) {
      case 'returned': {
        const { type, value } = outcome
        const status =
          typeof value === 'bigint' && type.kind === 'integer'
            ? Number(BigInt.asUintN(Math.min(type.bits, 8), value))
            : 0
        const message = `Returned ${showTyped(module, type, value, 16)} ${after}`
        return {
          ...bare,
          message,
          value: showTyped(module, type, value),
          status,
          trail: this.trail(value === null ? null : findFlaw(value)),
        }
      }
      case 'exited': {
        const message = outcome.message
          ? `Aborted: ${outcome.message}`
          : `Exited with status ${outcome.status} ${after}`
        return { ...bare, message, status: outcome.status & 0xff }
      }
      case 'ub': {
        const earlier = outcome.earlier && this.stop(outcome.earlier)
        return { ...bare, message: `Undefined behaviour: ${outcome.message}`, earlier, trail: this.trail(outcome.flaw) }
      }
      case 'unsupported': {
        const callee =
          outcome.callee !== null && site ? { name: outcome.callee, type: typeText(module, site.type) } : null
        return { ...bare, message: `Unsupported: ${outcome.message}`, callee }
      }
      case 'limit':
        return { ...bare, message: `Limit reached: ${outcome.message}` }
    }
  }

  private stop({ site, step, note, flag }: Trail): TrailStop {
    return { place: site && this.place(site), step, note, flag }
  }
}

/** The innermost frames, each with the instruction at which it stands. */
export function stackOf(m: Machine, most: number): { frame: Frame; site: Site }[] {
  const stack = []
  for (let { frame, site } = m; frame && site && stack.length < most; site = frame.call, frame = frame.caller) {
    stack.push({ frame, site })
  }
  return stack
}

/** The line, and for inlined code also the line of the function that it now stands in. */
function sourceOf(module: Module, location: Value): string | null {
  const { metadata } = module
  let call = location
  for (let depth = 0; depth < MAX_NESTING && metadata.field(call, 'inlinedAt'); depth++) {
    call = metadata.field(call, 'inlinedAt')
  }
  const [own, outer] = [location, call].map((each) => lineOf(module, each))
  return own && outer && call !== location ? `${own}, inlined at ${outer}` : outer
}

function lineOf({ metadata }: Module, location: Value): string | null {
  const line = metadata.text(metadata.field(location, 'line'))
  const file = metadata.text(metadata.field(metadata.field(metadata.field(location, 'scope'), 'file'), 'filename'))
  return line && line !== '0' && file ? `${file}:${line}` : null
}
