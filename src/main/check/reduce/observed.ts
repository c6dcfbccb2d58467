/** What the witness's run did. A cut that agrees with it is likely to keep the fault. */
import { isList, Pointer, type Datum } from '../../exec/datum'
import { localSlot } from '../../exec/registers'
import type { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import { Op } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import { parseModule } from '../../text/parser/module'
import type { Steps } from '../testing'
import { Trial } from '../trial'
import type { Specimen } from './specimen'

const MOST_STEPS = 300_000
const STEPS_PER_YIELD = 1000

/** It holds for every parse of the same text, since those give the same ids. */
export class Observed {
  /** By function: the first value of each local, and null for a block that was entered. */
  private readonly locals = new Map<Value, Map<Value, Datum | null>>()

  static *of({ text, witness }: Specimen): Steps<Observed> {
    const observed = new Observed()
    if (!witness) return observed
    const { module } = parseModule(text)
    const side = { entry: module.findGlobal(witness.function) as Global, other: module }
    const limits = { steps: MOST_STEPS, memory: witness.memory }
    const run = new Trial({ ...side, isSource: true, hidesInternals: false }, witness, limits).begin()
    for (; !run.outcome; run.run(run.steps + 1)) {
      observed.note(run)
      if (run.steps % STEPS_PER_YIELD === 0) yield
    }
    return observed
  }

  ran(body: Body, block: Value): boolean {
    return this.locals.get(body.global.value)?.has(block) ?? false
  }

  /** The first value that a local had, as a constant; 0 if it had none, or none that is plain. */
  constant(body: Body, local: Value): Value {
    const datum = this.locals.get(body.global.value)?.get(local) ?? null
    return datum === null ? 0 : constantOf(body.module, body.type(local), datum)
  }

  /** Takes down what has been computed before the instruction at which the run stands. */
  private note(run: Trial): void {
    const { site, frame } = run
    if (!site || !frame) return
    const { body } = site.routine
    const known = this.locals.get(body.global.value) ?? new Map<Value, Datum | null>()
    const fresh = known.size === 0 ? body.arguments() : []
    this.locals.set(body.global.value, known.set(body.block(site.inst), null))
    for (let inst = body.previous(site.inst); inst && !known.has(inst); inst = body.previous(inst)) fresh.push(inst)
    for (const local of fresh) {
      const type = body.type(local)
      const isRead = type.scalar.bits > 0 || (type.kind === 'pointer' && body.opcode(local) !== Op.Alloca)
      known.set(local, isRead && !type.scalable ? run.read(frame, localSlot(local), type) : null)
    }
  }
}

function constantOf(module: Module, type: Type, datum: Datum): Value {
  const { constants } = module
  if (isList(datum)) {
    const operands = datum.map((lane) => constantOf(module, type.element, lane))
    return operands.includes(0) ? 0 : constants.make('aggregate', type, { operands })
  }
  if (datum instanceof Pointer) return datum.address === 0n ? constants.zero(type) : 0
  if (typeof datum !== 'bigint') return 0
  return type.isFloat ? constants.float(type, datum) : constants.integer(type, datum)
}
