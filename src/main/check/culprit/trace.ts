/** What a run computes and does within some functions. */
import { verifyFunction } from '../../analysis/verifier'
import type { Datum } from '../../exec/datum'
import type { Frame } from '../../exec/frame'
import type { Machine } from '../../exec/machine'
import { localSlot } from '../../exec/registers'
import type { Routine } from '../../exec/routine'
import type { Site } from '../../exec/site'
import type { Global } from '../../ir/global'
import { incomingValue } from '../../ir/incoming'
import { Op, Trait } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import type { Steps } from '../testing'

/** Where `Happening.what` is not the position of an operand. */
export const enum What {
  Result = -1,
  /** The datum is the block that a branch goes to. */
  Way = -2,
  /** The instruction has undefined behaviour. */
  Failure = -3,
}

/** A value that an instruction makes, or one that it stores, passes or returns. */
export interface Happening {
  routine: Routine
  /** Which call of the function this is, within the batch. */
  call: number
  inst: Value
  what: What | number
  type: Type
  datum: Datum
  steps: number
  /** The results that it is computed from. */
  inputs: Happening[]
}

interface TracedCall {
  number: number
  results: Map<Value, Happening>
  /** The instruction that began last, and when. */
  last: { site: Site; steps: number } | null
}

const LARGEST_BATCH = 300_000
const STEPS_PER_YIELD = 256

export class Tracer {
  private readonly calls = new Map<Frame, TracedCall>()
  private readonly counts = new Map<Routine, number>()
  private batch: Happening[] = []

  /** `m` stands at its start. */
  constructor(
    private readonly m: Machine,
    functions: readonly Global[],
  ) {
    for (const global of functions) {
      if (verifyFunction(global).some(({ severity }) => severity === 'error')) continue
      const routine = m.routineOf(global)
      for (const block of global.body.blocks())
        for (const inst of global.body.instructions(block)) routine.siteAt(inst).setPause(true)
    }
  }

  /** All that happens up to the return of the next outermost call. Empty once the run is over, or a batch too long. */
  *next(): Steps<Happening[]> {
    const { m } = this
    if (this.batch.length >= LARGEST_BATCH) return []
    this.batch = []
    this.calls.clear()
    this.counts.clear()
    let outermost: Frame | null = null
    while (!m.outcome && m.site && m.frame && this.batch.length < LARGEST_BATCH) {
      const { site, frame } = m
      if (site.isPause) this.observe(site, frame)
      if (site.isPause) outermost ??= frame
      m.run(site.isPause ? m.steps + 1 : Infinity)
      if (site.opcode === Op.Ret && frame === outermost) break
      if (!site.isPause || m.steps % STEPS_PER_YIELD === 0) yield
    }
    if (m.outcome?.kind === 'ub') this.noteFailure(outermost)
    return this.batch
  }

  /** Notes what the call's last instruction gave, and what the next one is given. */
  private observe(site: Site, frame: Frame): void {
    const { m } = this
    const { routine } = frame
    const { body } = routine
    const call = this.callOf(frame)
    const add = (inst: Value, what: number, type: Type, datum: Datum, from: readonly Value[]): Happening => {
      const inputs = from.flatMap((operand) => call.results.get(operand) ?? [])
      const happening = { routine, call: call.number, inst, what, type, datum, steps: m.steps, inputs }
      this.batch.push(happening)
      return happening
    }
    const result = (inst: Value, from: readonly Value[]): Happening =>
      add(inst, What.Result, body.type(inst), m.read(frame, localSlot(inst), body.type(inst)), from)

    const last = call.last?.site
    if (last && last.type.kind !== 'void' && (last.edges.at(0)?.target ?? site) === site)
      call.results.set(last.inst, result(last.inst, body.operands(last.inst)))
    if (last && body.is(last.inst, Trait.Terminator)) {
      const block = body.block(site.inst)
      if (last.edges.length > 1)
        add(last.inst, What.Way, last.type, BigInt(block), body.operands(last.inst)).steps = call.last?.steps ?? 0
      const phis = body.phis(block).map((phi) => result(phi, [incomingValue(body, phi, body.block(last.inst))]))
      for (const phi of phis) call.results.set(phi.inst, phi)
    }
    call.last = { site, steps: m.steps }
    if (site.opcode !== Op.Ret && site.opcode !== Op.Store && !body.is(site.inst, Trait.Call)) return
    const operands = body.operands(site.inst).filter((operand) => body.opcode(operand) !== Op.Block)
    site.types.forEach((type, at) => {
      if (type.kind !== 'metadata') add(site.inst, at, type, m.read(frame, site.slots[at], type), [operands[at]])
    })
  }

  /** It is put down to the innermost call that is traced. */
  private noteFailure(outermost: Frame | null): void {
    let { frame } = this.m
    while (frame && !this.calls.has(frame)) frame = frame.caller
    const call = this.calls.get(frame ?? (outermost as Frame))
    if (!call?.last) return
    const { site, steps } = call.last
    const { routine, inst, type } = site
    const inputs = routine.body.operands(inst).flatMap((operand) => call.results.get(operand) ?? [])
    this.batch.push({ routine, call: call.number, inst, what: What.Failure, type, datum: 0n, steps, inputs })
  }

  private callOf(frame: Frame): TracedCall {
    let call = this.calls.get(frame)
    if (!call) {
      const number = (this.counts.get(frame.routine) ?? 0) + 1
      this.counts.set(frame.routine, number)
      this.calls.set(frame, (call = { number, results: new Map(), last: null }))
    }
    return call
  }
}
