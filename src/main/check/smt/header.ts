/** The attributes of the two functions themselves. */
import type { Attribute, Signature } from '../../ir/attributes'
import type { Global } from '../../ir/global'
import { CONDUCT, meaningful, MEMORY_ATTRIBUTES, named, PASSING, spelled, VALUE_ATTRIBUTES, words } from '../attributes'
import type { Touch } from './memory'
import type { Encoding } from './encoding'
import type { Term } from './terms'
import type { Lanes } from './world'

/** The encoding checks them on the function's own instructions, and not on its callees. */
export const OF_ACCESSES = new Set([...MEMORY_ATTRIBUTES, 'noalias', 'nocapture', 'captures', 'initializes'])
/** They only add undefined behaviour or poison, so the source can do without them. */
const OF_SOURCES = words('nofpclass speculatable writable dead_on_unwind dead_on_return nocreateundeforpoison')
/** They ask the same of the caller on both sides, or free both from the same duty. */
const OF_CALLERS = words('sret byval writable dead_on_unwind dead_on_return')
/** A function that ends keeps these if each of its callees does. */
const INHERITED = words('nounwind willreturn nofree nosync')

/** Notes as gaps the attributes that the target may not keep, or that the source needs and the target lacks. */
export function compareHeaders(source: Encoding, target: Encoding): void {
  const { gaps } = source.world
  const [old, now] = [source, target].map((s) => {
    const { functionAttributes, returnAttributes, paramAttributes } = s.body.global.signature as Signature
    const sets = [functionAttributes, returnAttributes, ...paramAttributes]
    const textOf = (each: Attribute): string => `${spelled(each)} ${each.type ? s.layoutOf(each.type).size : ''}`
    return sets.flatMap((set, at) =>
      meaningful(s.module, set).map((each) => ({ at, name: each.name, text: `${at} ${textOf(each)}` })),
    )
  })
  const calls = target.calls.filter(({ isMarker }) => !isMarker)
  for (const [own, others] of [
    [old, now],
    [now, old],
  ]) {
    for (const { at, name, text } of own) {
      const isShared = others.some((other) => other.text === text)
      const isModelled = CONDUCT.has(name) || (OF_ACCESSES.has(name) && at !== 1)
      const isPromise = isModelled || OF_SOURCES.has(name) || OF_ACCESSES.has(name)
      // Both sides make the same calls, so a callee that breaks a promise breaks it for both.
      const isInherited = at === 0 && INHERITED.has(name)
      const calleesKeep = isShared || calls.every(({ promises }) => isInherited && promises.has(text))
      const isKept = own === old ? isPromise : isModelled && calleesKeep
      const isChecked =
        name === 'noreturn' ||
        name === 'returned' ||
        (VALUE_ATTRIBUTES.has(name) &&
          !(own === now && calls.length > 0 && !isShared && at > 1 && name.startsWith('deref')))
      const isAgreed = isShared && (PASSING.has(name) || OF_CALLERS.has(name))
      if (!isKept && !isChecked && !isAgreed) gaps.add(`the attribute ${name}`)
    }
  }
  const [a, b] = [source, target].map(({ body }) => body.global)
  const isOdd = ({ prefix, prologue, collector }: Global): boolean => Boolean(prefix || prologue || collector)
  const copyAlignments = ({ parameters }: Encoding): string =>
    parameters.map((list) => (named(list, 'byval') ? named(list, 'align')?.args : '')).join()
  if (
    a.signature?.convention !== b.signature?.convention ||
    isOdd(a) ||
    isOdd(b) ||
    copyAlignments(source) !== copyAlignments(target)
  )
    gaps.add('the header of the function')
}

/** The runs on which the target may read, pass on or leave a byte that `initializes` says it writes first. */
export function uninitializedRuns(s: Encoding, args: readonly Lanes[]): Term {
  const { t, world, memory } = s
  const breaches = s.parameters.flatMap((attributes, at) => {
    const bounds = named(attributes, 'initializes')?.args.join().match(/-?\d+/g)?.map(BigInt)
    if (!bounds) return []
    // One arbitrary byte stands for all.
    const offset = t.input('initialized', world.pointerBits)
    const isInRange = bounds.flatMap((low, index) =>
      index % 2 === 0 ? t.apply('bvult', t.plus(offset, -low), t.number(offset.bits, bounds[index + 1] - low)) : [],
    )
    const address = t.apply('bvadd', s.use(args[at][0], 'fixed').value, offset)
    const hits = ({ reach, pointer, size }: Touch): Term =>
      t.and(
        reach,
        t.is(world.viaOf(pointer.tag), at + 1),
        t.apply('bvult', t.apply('bvsub', address, pointer.value), size),
      )
    const isUnwritten = (count: number): Term =>
      t.not(t.or(...memory.touches.slice(0, count).flatMap((touch) => (touch.access === 'write' ? hits(touch) : []))))
    const early = [
      ...memory.touches.flatMap((touch, count) =>
        touch.access === 'read' ? t.and(hits(touch), isUnwritten(count)) : [],
      ),
      ...s.calls.flatMap(({ reach, touches, isMarker }) => (isMarker ? [] : t.and(reach, isUnwritten(touches)))),
      t.and(s.returns, isUnwritten(memory.touches.length)),
    ]
    return t.and(t.or(...isInRange), t.or(...early))
  })
  return t.or(...breaches)
}
