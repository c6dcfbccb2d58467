/** What attributes promise about the memory that a function touches. */
import type { Attribute } from '../ir/attributes'
import { Op } from '../ir/opcodes'
import type { Value } from '../ir/value'
import type { Poison } from './datum'
import type { Frame } from './frame'
import type { Machine } from './machine'
import { NOWHERE, type Allocation } from './memory/allocation'
import { undefinedBehaviour } from './outcome'
import type { Site } from './site'

/** Whether a function's attributes let it write to `argmem` or, with an empty name, to globals. */
function mayWriteTo(attributes: readonly Attribute[], location: 'argmem' | ''): boolean {
  const effects = attributes.find(({ name }) => name === 'memory')?.args
  if (!effects) return location === 'argmem' || !attributes.some(({ name }) => name === 'argmemonly')
  const own = location && effects.find((effect) => effect.startsWith(location))
  return (own || (effects.find((effect) => !effect.includes(':')) ?? 'none')).includes('write')
}

/**
 * Stops the run at an access that the function's own attributes rule out whenever it is reached: one whose address is an
 * argument or a global, or comes from one by `getelementptr` alone.
 */
export function checkDirectAccess({ routine: { body, global, name, speller }, inst, opcode }: Site): void {
  const { module } = body
  const { signature } = global
  let base: Value = body.operand(inst, opcode === Op.Store ? 1 : 0)
  // Only unreachable code has a cycle of these.
  for (let left = body.idLimit; left > 0 && body.opcode(base) === Op.GetElementPtr; left--) base = body.operand(base, 0)
  const isArgument = body.opcode(base) === Op.Argument
  if (!signature || (!isArgument && module.global(base)?.kind !== 'variable')) return
  const has = (attribute: string): boolean =>
    isArgument && module.attributes.has(signature.paramAttributes[base - 1], attribute)
  if (has('byval')) return
  const isWrite = opcode === Op.Store || opcode === Op.AtomicRMW
  const broken = has('readnone') ? 'readnone' : isWrite && has('readonly') ? 'readonly' : null
  if (broken)
    undefinedBehaviour(`it ${isWrite ? 'writes' : 'reads'} through ${speller.value(base)}, which ${broken} rules out`)
  const attributes = module.attributes.expand(signature.functionAttributes)
  // `errno` has a location of its own.
  const isAllowed = isArgument
    ? mayWriteTo(attributes, 'argmem')
    : mayWriteTo(attributes, '') || speller.value(base) === '@errno'
  if (isWrite && !isAllowed)
    undefinedBehaviour(`it writes through ${speller.value(base)}, which the memory effects of ${name} rule out`)
}

/** Stops the run if a function on the stack has promised not to write to an object that was there before its call. */
export function checkWrite(m: Machine, object: Allocation): void {
  if (!m.frame || object.serial >= m.frame.writeFloor || object === NOWHERE) return
  undefinedBehaviour(`it writes ${object.name}, and ${promiser(m, 'mayWrite')} is marked not to write memory`)
}

/** What a read gives if a function on the stack has promised not to make it. */
export function forbiddenRead(m: Machine, object: Allocation): Poison | null {
  if (!m.frame || object.serial >= m.frame.readFloor || object.region === 'constant') return null
  return m.poison(`it reads ${object.name}, and ${promiser(m, 'mayRead')} is marked not to access memory`)
}

export function checkFree(m: Machine, block: Allocation): void {
  if (!m.frame || block.serial >= m.frame.freeFloor) return
  undefinedBehaviour(`it frees ${block.name}, and ${promiser(m, 'mayFree')} is marked nofree`)
}

function promiser(m: Machine, permission: 'mayRead' | 'mayWrite' | 'mayFree'): string {
  let frame = m.frame as Frame
  while (frame.link[permission]) frame = frame.caller as Frame
  return frame.routine.name
}
