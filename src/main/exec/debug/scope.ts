import { Dominators } from '../../analysis/dominators'
import type { Body } from '../../ir/body'
import { Op, Trait } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import type { Site } from '../site'

const trees = new WeakMap<Body, Dominators>()

/** The instructions that have surely run, in this call, when a frame stands at `site`: those that dominate it, in order. */
function alreadyRun({ routine: { body }, inst }: Site): Value[] {
  const dominators = trees.get(body) ?? new Dominators(body)
  trees.set(body, dominators)
  const found: Value[] = []
  for (let block = body.block(inst), each = body.previous(inst); block;) {
    for (; each; each = body.previous(each)) found.push(each)
    const below = block
    block = dominators.parent(block)
    each = body.last(block)
    // An `invoke` has a result only beyond its normal edge.
    const isInvoke = block !== 0 && body.opcode(each) === Op.Invoke
    if (isInvoke && (body.successors(block)[0] !== below || !body.onlyPredecessor(below))) each = body.previous(each)
  }
  return found.reverse()
}

/** The arguments and results that hold a value there. Any other register may be left from another call. */
export function valuesInScope(site: Site): Value[] {
  const { body } = site.routine
  const hasValue = (inst: Value): boolean => body.type(inst).kind !== 'void' && !body.is(inst, Trait.DebugRecord)
  return [...body.arguments(), ...alreadyRun(site).filter(hasValue)]
}
