import { canBePoison } from '../../analysis/definedness'
import type { Dominators } from '../../analysis/dominators'
import type { Body } from '../../ir/body'
import { Trait } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import type { Simplification } from './expression'

export function simplifyPhi(body: Body, phi: Value, dominators: Dominators): Simplification | null {
  const { constants } = body.module
  let common = 0
  let undef = 0
  let hasPoison = false
  for (let position = 0, count = body.operandCount(phi); position < count; position += 2) {
    const value = body.operand(phi, position)
    if (value === phi || value === common) continue
    const kind = constants.kind(value)
    if (kind === 'undef') undef = value
    else if (kind === 'poison') hasPoison = true
    else if (common) return null
    else common = value
  }
  if (!common)
    return { value: undef || constants.poison(body.type(phi)), rule: 'phi', reason: 'no edge brings a value' }
  if (!undef && !hasPoison) return { value: common, rule: 'phi', reason: 'every edge brings the same value' }
  // Poison is worse than undef, so it must not take undef's place.
  if (!isAvailable(body, common, body.block(phi), dominators) || (undef && canBePoison(body, common))) return null
  return { value: common, rule: 'phi', reason: `every edge brings the same value or ${undef ? 'undef' : 'poison'}` }
}

/** Whether a value can be used on entry to a block, by whichever edge. */
function isAvailable(body: Body, value: Value, block: Value, dominators: Dominators): boolean {
  // A constant expression could trap, up to LLVM 14.
  if (!body.isInstruction(value)) return body.module.constants.kind(value) !== 'expression'
  // The result of an `invoke` exists on only one of its edges.
  if (body.is(value, Trait.Terminator)) return false
  return body.block(value) !== block && dominators.dominates(body.block(value), block)
}
