/**
 * Promises that bind a function's callers and callees too: `!tbaa`, and `noalias` around calls. Whatever lies outside,
 * the target keeps them if the source makes each of its accesses as well, and promises at least as much of it.
 */
import { TypeTag } from '../../exec/promises/type-tags'
import type { Module } from '../../ir/module'
import { isNode, type Value } from '../../ir/value'
import { named } from '../attributes'
import type { Touch } from './memory'
import type { Encoding } from './encoding'
import { unmodelled, type Term } from './terms'

/** A `!tbaa` tag, in a form that compares across modules. */
export interface AccessTag {
  key: number
  /** Those of the tags that alias all that this one does: itself, and its type and each above that as a scalar. */
  wider: ReadonlySet<number>
  type: TypeTag
}

const DEEPEST_TYPE = 64
const MOST_PAIRS = 40_000

/** Numbers nodes by their content. */
export class AccessTags {
  private readonly keys = new Map<string, number>()
  private readonly known = new Map<Module, Map<Value, number>>()

  of(module: Module, node: Value): AccessTag {
    const type = TypeTag.of(module, node)
    if (!type || type.isConstant || type.lineage.length === 0) unmodelled('this form of !tbaa')
    const key = this.keyOf(module, node, 0)
    const above = type.lineage.slice(0, -1).map((each) => this.keyOf(module, each, 0))
    return { key, wider: new Set([key, ...above.map((each) => this.intern(`!${each},!${each},0`))]), type }
  }

  private keyOf(module: Module, node: Value, depth: number): number {
    const { metadata, constants } = module
    const known = this.known.get(module) ?? new Map<Value, number>()
    this.known.set(module, known)
    let key = known.get(node)
    if (key !== undefined) return key
    if (depth > DEEPEST_TYPE || metadata.isDistinct(node)) unmodelled('this form of !tbaa')
    const spell = (operand: Value): string =>
      isNode(operand)
        ? `!${this.keyOf(module, operand, depth + 1)}`
        : `${constants.integerOf(operand) ?? JSON.stringify(metadata.text(operand))}`
    known.set(node, (key = this.intern(metadata.operands(node).map(spell).join())))
    return key
  }

  private intern(text: string): number {
    return this.keys.get(text) ?? this.keys.set(text, this.keys.size).size - 1
  }
}

const isAsWide = (tag: AccessTag, than: AccessTag | null): boolean => than?.wider.has(tag.key) ?? false

/** The runs on which the target may break a promise that the source keeps, by what it is. */
export function unmatchedAccesses(source: Encoding, target: Encoding): [string, Term][] {
  const { t, world, memory } = target
  const isNoAlias = target.calls.length > 0 && target.parameters.some((list) => named(list, 'noalias'))
  const tagged = memory.touches.filter(({ tag }) => tag)
  if ((isNoAlias ? memory.touches : tagged).length * source.memory.touches.length > MOST_PAIRS)
    unmodelled('this many accesses')
  const isPrivate = ({ pointer }: Touch): Term => memory.isPrivate(world.objectOf(pointer.tag))
  const isUnmatched = (touch: Touch, fits: (old: Touch) => boolean): Term => {
    const candidates = source.memory.touches.filter(
      (old) => (old.access === 'write' || touch.access === 'read') && fits(old),
    )
    const matches = candidates.map((old) => t.and(old.reach, contains(target, old, touch)))
    return t.and(touch.reach, t.not(isPrivate(touch)), t.not(t.or(...matches)))
  }
  // Nobody else reaches a private slot, so there it is enough that the target's own tags agree.
  const clash = (a: Touch, b: Touch): Term =>
    (a.access === 'read' && b.access === 'read') || !a.tag || !b.tag || isAsWide(a.tag, b.tag) || isAsWide(b.tag, a.tag)
      ? t.false
      : t.and(a.reach, b.reach, isPrivate(a), memory.overlap(a.pointer, a.size, b.pointer, b.size))
  const mistagged = tagged.flatMap((touch, at) => [
    isUnmatched(touch, (old) => isAsWide(touch.tag as AccessTag, old.tag)),
    ...(isPrivate(touch) === t.false ? [] : tagged.slice(0, at).map((earlier) => clash(touch, earlier))),
  ])
  const added = isNoAlias ? memory.touches.map((touch) => isUnmatched(touch, () => true)) : []
  return [
    ['!tbaa on an access that the source does not make with that tag', t.or(...mistagged)],
    ['noalias around calls, where the target adds an access', t.or(...added)],
  ]
}

/** Whether the bytes of one access lie within those of another, through a pointer of the same provenance. */
function contains({ t }: Encoding, outer: Touch, inner: Touch): Term {
  const offset = t.apply('bvsub', inner.pointer.value, outer.pointer.value)
  const room = t.apply('bvsub', outer.size, inner.size)
  const isWithin =
    room.constant === 0n ? t.equal(inner.pointer.value, outer.pointer.value) : t.apply('bvule', offset, room)
  return t.and(t.equal(outer.pointer.tag, inner.pointer.tag), t.apply('bvule', inner.size, outer.size), isWithin)
}
