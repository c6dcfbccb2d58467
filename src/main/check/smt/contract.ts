/** What attributes and metadata say of a value. */
import { numbersOf, type Clause } from '../../exec/contract'
import type { Attribute } from '../../ir/attributes'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { metadataOf, VALUE_ATTRIBUTES, words } from '../attributes'
import type { AccessTag } from './aliasing'
import type { Encoding } from './encoding'
import type { Term } from './terms'
import { Objects, type Lane, type Lanes } from './world'

/** These only add undefined behaviour, so the source can do without them. */
const PROMISING_METADATA = words(
  'tbaa tbaa.struct alias.scope noalias invariant.load llvm.loop llvm.access.group callees',
)

const ACCESSES = [Op.Load, Op.Store, Op.Call]

export function clausesOf(attributes: readonly Attribute[]): Clause[] {
  return attributes
    .filter(({ name }) => VALUE_ATTRIBUTES.has(name))
    .map((each) => ({ name: each.name, numbers: numbersOf(each) }))
}

/** Notes the attachments that it has no meaning for as gaps. */
export function attachedClauses(s: Encoding, inst: Value): Clause[] {
  const { metadata, constants } = s.module
  return metadataOf(s.body, inst).flatMap(({ name, node }) => {
    if (VALUE_ATTRIBUTES.has(name))
      return { name, numbers: metadata.operands(node).map((each) => constants.integerOf(each) ?? 0n) }
    // A loop that ends within the bound keeps its promise of progress.
    const isHarmless =
      name === 'llvm.loop' ||
      (name === 'tbaa' && ACCESSES.includes(s.body.opcode(inst))) ||
      (s.isSource && PROMISING_METADATA.has(name))
    if (!isHarmless) s.world.gaps.add(`the metadata !${name}`)
    return []
  })
}

export function accessTag({ body, module, world }: Encoding, inst: Value): AccessTag | null {
  const node = metadataOf(body, inst).find(({ name }) => name === 'tbaa')?.node
  return node ? world.tags.of(module, node) : null
}

export function enforce(s: Encoding, clauses: readonly Clause[], lanes: Lanes): Lanes {
  const { t, world } = s
  return lanes.map((given) => {
    const restricted = s.poisonIf(given, ...clauses.map((clause) => breach(s, clause, given)))
    if (!clauses.some(({ name }) => name === 'noundef' || name.startsWith('dereferenceable'))) return restricted
    const lane = s.defined(restricted)
    for (const { name, numbers } of clauses) {
      if (!name.startsWith('dereferenceable') || numbers[0] === 0n) continue
      const isExcused = name.endsWith('null') ? t.is(lane.value, 0) : t.false
      s.escape(t.is(world.objectOf(lane.tag), Objects.Wild), `${name} on a pointer that was made from an integer`)
      s.fault(t.not(t.or(isExcused, s.memory.isDereferenceable(lane, t.number(world.pointerBits, numbers[0])))))
    }
    return lane
  })
}

function breach({ t, world }: Encoding, { name, numbers }: Clause, { value, tag }: Lane): Term {
  const isObject = world.objects.has(Number(tag.constant ?? 0)) && value === world.baseOf(world.objectOf(tag))
  if (name === 'nonnull') return isObject ? t.false : t.is(value, 0)
  if (name === 'align') return t.not(world.isAligned(value, Number(numbers[0])))
  if (name !== 'range') return t.false
  const within = numbers.flatMap((low, at) =>
    at % 2 === 0 ? t.apply('bvult', t.plus(value, -low), t.number(value.bits, numbers[at + 1] - low)) : [],
  )
  return t.not(t.or(...within))
}
