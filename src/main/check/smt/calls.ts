/** Calls. But for intrinsics, a callee is arbitrary: it gives any result, writes or frees anything, or never returns. */
import type { Attribute, Signature } from '../../ir/attributes'
import { intrinsicName } from '../../ir/intrinsics'
import { Flag } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { typeText } from '../../text/printer/type'
import { CONDUCT, meaningful, MEMORY_ATTRIBUTES, named, PASSING, spelled, VALUE_ATTRIBUTES, words } from '../attributes'
import type { AccessTag } from './aliasing'
import { accessTag, attachedClauses, clausesOf, enforce } from './contract'
import { INTRINSICS } from './intrinsics'
import type { Encoding } from './encoding'
import { unmodelled } from './terms'
import { Width, Objects, type Lane, type Lanes } from './world'

/** What a call may promise of its callee, beside those of memory and conduct. */
const PROMISES = words(`
  nocapture captures noalias returned speculatable allocsize allockind allocptr allocalign initializes writable
  dead_on_unwind dead_on_return nocreateundeforpoison`)
const TRANSFERS = /^mem(cpy|move|set)$/
const TYPED = words('byval sret')
/** What LLVM itself writes on the declarations of intrinsics, beside those of memory and conduct. */
const INTRINSIC_TRAITS = words('nocapture captures noalias speculatable nocreateundeforpoison')

export function call(s: Encoding, inst: Value, operand: (position: number) => Lanes): Lanes {
  const { body, module, world } = s
  const signature = body.signature(inst)
  const declared = module.global(body.callee(inst))?.signature
  const signatures = declared ? [signature, declared] : [signature]
  if (declared && (declared.type !== signature.type || declared.convention !== signature.convention))
    unmodelled('a call that does not match its callee')
  if (body.flags(inst) & (Flag.Fast | Flag.MustTail)) unmodelled('fast-math flags or musttail on a call')
  const own = meaningful(module, ...signatures.map(({ functionAttributes }) => functionAttributes))
  const returns = meaningful(module, ...signatures.map(({ returnAttributes }) => returnAttributes))
  const parameters = signature.paramAttributes.map((_, at) =>
    meaningful(module, ...signatures.map((each) => each.paramAttributes[at])),
  )
  // Beside `byval`, `align` is that of the copy.
  const args = parameters.map((list, at) =>
    enforce(s, clausesOf(list.filter(({ name }) => name !== 'align' || !named(list, 'byval'))), operand(at)),
  )
  const name = intrinsicName(body, inst).replace(
    /^llvm\.(experimental\.(?=vector\.reduce))?|(\.(v\d+)?(p\d+.*|i\d+))+$/g,
    '',
  )
  if (!s.isSource && !TRANSFERS.test(name) && accessTag(s, inst)) world.gaps.add('!tbaa on a call')
  if (signature.bundles.length > 0 && name !== 'assume') unmodelled('an operand bundle')
  let result: Lanes
  if (name && name !== 'trap') {
    const isUsual = ({ name: word }: Attribute): boolean =>
      [CONDUCT, MEMORY_ATTRIBUTES, INTRINSIC_TRAITS].some((set) => set.has(word))
    const written = meaningful(module, signature.functionAttributes, ...signature.paramAttributes)
    const odd = [...own, ...returns, ...parameters.flat()].find(
      (each) =>
        !VALUE_ATTRIBUTES.has(each.name) &&
        !(isUsual(each) && (s.isSource || CONDUCT.has(each.name) || !written.includes(each))),
    )
    if (odd) world.gaps.add(`${odd.name} on a call to an intrinsic`)
    result = intrinsic(s, inst, name, args, operand)
  } else
    result = callOpaque(
      s,
      inst,
      [own, returns, ...parameters],
      [...operand(body.operandCount(inst) - 1), ...args.flat()],
    )
  if (named(own, 'noreturn') || name === 'trap') s.fault(s.t.true)
  const returned = parameters.findIndex((list) => named(list, 'returned'))
  return enforce(
    s,
    [...clausesOf(returns), ...attachedClauses(s, inst)],
    returned >= 0 && !name ? args[returned] : result,
  )
}

/** `lists` holds the attributes of the function, of the result, and of each argument. */
function callOpaque(s: Encoding, inst: Value, lists: readonly Attribute[][], [callee, ...args]: Lanes): Lanes {
  const { t, world, body, module, callCount: count } = s
  const { type, convention } = body.signature(inst)
  const shape = [
    typeText(module, type),
    convention,
    ...lists.slice(2).map((_, at) => typeText(module, body.type(body.operand(inst, at)))),
  ]
  const promises = new Set<string>()
  const hasSlots = [...world.objects.keys()].some(
    (id) => id >= Number(Objects.Escaping) && id < Number(Objects.Private),
  )
  const hasCopies = s.parameters.some((list) => named(list, 'byval'))
  if (body.has(inst, Flag.Tail) && (hasSlots || hasCopies || s.isSource)) promises.add('tail')
  // What a function says of its own end holds for each of its calls.
  if (s.isSource) for (const name of ['nounwind', 'willreturn']) if (named(s.own, name)) promises.add(`0 ${name} `)
  lists.forEach((list, at) => {
    for (const attribute of new Set(list)) {
      const { name } = attribute
      const text = `${at} ${spelled(attribute)} ${attribute.type ? s.layoutOf(attribute.type).size : ''}`
      if (PASSING.has(name) || TYPED.has(name) || (name === 'align' && named(list, 'byval'))) shape.push(text)
      else if ([PROMISES, CONDUCT, MEMORY_ATTRIBUTES].some((set) => set.has(name))) promises.add(text)
      else if (!VALUE_ATTRIBUTES.has(name) && name !== 'noreturn') world.gaps.add(`${name} on a call`)
    }
  })
  const values = [s.defined(callee), ...args]
  s.fault(t.is(values[0].value, 0))
  s.noteCall({ shape: shape.join(), promises, values, isMarker: false })
  s.reach = t.and(s.reach, t.input('comes_back', 0, count))
  return s.scalarsOf(type.returnType).map((scalar, at) => {
    const bits = world.widthOf(scalar)
    const picked = [count, ...s.pick('results', count)]
    const value = t.input(`r${at}_${bits}`, bits, ...picked)
    const lane = s.plain(value, t.input(`r${at}_poison`, 0, count))
    if (scalar.kind !== 'pointer') return lane
    const tag = world.anyTag(`r${at}`, Width.Object - 1, t.input(`r${at}_via`, Width.Via, ...picked), ...picked)
    return {
      ...lane,
      tag: t.ite(t.is(value, 0), world.noTag, tag),
    }
  })
}

function intrinsic(
  s: Encoding,
  inst: Value,
  name: string,
  args: readonly Lanes[],
  operand: (position: number) => Lanes,
): Lanes {
  const { t, world, body } = s
  const compute = INTRINSICS.get(name)
  if (compute) return compute(s, args, world.widthOf(s.scalarsOf(body.type(inst))[0]))
  const scalars = args.flat()
  if (name === 'assume') {
    s.fault(t.is(s.defined(scalars[0]).value, 0))
    assumeBundles(s, body.signature(inst), operand)
  } else if (TRANSFERS.test(name) && scalars.length === 4) transfer(s, name, scalars, accessTag(s, inst))
  else if (/^lifetime\.(start|end)$/.test(name)) mark(s, name.endsWith('start'), scalars)
  else if (name !== 'donothing') unmodelled(`@llvm.${name}`)
  return []
}

function assumeBundles(s: Encoding, { bundles }: Signature, operand: (position: number) => Lanes): void {
  let position = 1
  for (const { tag, count } of bundles) {
    const name = s.module.atoms.text(tag)
    const [subject, ...rest] = Array.from({ length: count }, () => operand(position++))
    const numbers = rest.map(([{ value, poison }]) => (poison === s.t.false ? value.constant : null))
    const [first = 1n] = numbers
    const isSimple =
      name === 'align'
        ? count === 2 && first !== null && first > 0n && (first & (first - 1n)) === 0n
        : count === 1 && /^(nonnull|noundef)$/.test(name)
    if (!isSimple) unmodelled(`this use of the bundle "${name}"`)
    enforce(
      s,
      [
        { name, numbers: numbers as bigint[] },
        { name: 'noundef', numbers: [] },
      ],
      subject,
    )
  }
}

function transfer(s: Encoding, name: string, [to, from, length, isVolatile]: Lanes, tag: AccessTag | null): void {
  const { t, world, memory } = s
  if (isVolatile.value.constant !== 0n || length.value.bits > world.pointerBits)
    unmodelled(`a volatile or very long @llvm.${name}`)
  const size = t.resize(s.defined(length).value, world.pointerBits)
  if (name === 'memset') return memory.write(memory.access(to, size, 1, 'write', tag), size, () => s.use(from))
  const source = memory.access(from, size, 1, 'read', tag)
  const target = memory.access(to, size, 1, 'write', tag)
  if (name === 'memcpy')
    s.fault(t.and(t.differ(source.value, target.value), memory.overlap(source, size, target, size)))
  if (
    s.parameters.some((list) => named(list, 'nocapture') ?? named(list, 'captures')) &&
    !s.isSource &&
    memory.writes.length > 0
  )
    world.gaps.add('a copy that may capture a pointer')
  const count = memory.writes.length
  memory.write(target, size, (offset) =>
    memory.read(world.objectOf(source.tag), t.apply('bvadd', source.value, offset), count),
  )
}

function mark(s: Encoding, isStart: boolean, args: Lanes): void {
  const { t, world, memory } = s
  const pointer = args.at(-1) as Lane
  const id = Number(pointer.tag.constant ?? 0)
  const [wasLive, object] = [memory.liveness.get(id), world.objects.get(id)]
  const size = t.number(world.pointerBits, object?.size ?? 0)
  const isWhole = args.length === 1 || t.or(t.is(args[0].value, -1), t.is(args[0].value, object?.size ?? 0)) === t.true
  if (!wasLive || !isWhole || pointer.poison !== t.false || pointer.value !== world.baseOf(world.objectOf(pointer.tag)))
    unmodelled('a lifetime marker on anything but a whole stack slot')
  memory.liveness.set(id, t.ite(s.reach, t.truth(isStart), wasLive))
  // Callees can tell which slots share an address, so both sides must start and end those in the same order.
  const isShared = id < Number(Objects.Private)
  if (isShared) s.noteCall({ shape: `marker ${isStart}`, promises: new Set(), values: [pointer], isMarker: true })
  if (isStart || isShared) memory.write(pointer, size, () => s.undef(8))
}
