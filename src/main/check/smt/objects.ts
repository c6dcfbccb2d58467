/** Constants, globals and stack slots. */
import { gepOfConstant, gepSteps } from '../../ir/gep'
import { Global } from '../../ir/global'
import { intrinsicName, isLifetimeMarker } from '../../ir/intrinsics'
import { Op } from '../../ir/opcodes'
import { unsigned } from '../../ir/semantics/integer'
import type { Value } from '../../ir/value'
import { operate } from './operations'
import type { Encoding } from './encoding'
import { unmodelled } from './terms'
import { Width, Objects, type KnownObject, type Lane, type Lanes } from './world'

const LARGEST_CONSTANT = 256

/** The parser limits how deep constants nest. */
export function constantLanes(s: Encoding, value: Value): Lanes {
  const { t, world, module } = s
  const constant = module.constants.get(value)
  if (constant instanceof Global) return [addressOf(s, constant)]
  const { type, operands } = constant
  const widths = s.scalarsOf(type).map((scalar) => world.widthOf(scalar))
  switch (constant.kind) {
    case 'integer':
    case 'float':
    case 'null':
    case 'zeroinitializer':
    case 'poison':
      return widths.map((bits) => s.plain(t.number(bits, constant.integer), t.truth(constant.kind === 'poison')))
    case 'undef':
      return widths.map((bits) => s.undef(bits))
    case 'string':
      return Array.from(module.atoms.bytes(constant.bytes), (byte) => s.plain(t.number(8, byte)))
    case 'splat':
      return widths.flatMap(() => constantLanes(s, operands[0]))
    case 'aggregate':
      return operands.flatMap((operand) => constantLanes(s, operand))
    case 'expression': {
      if (constant.inRange.length > 0) unmodelled('inrange')
      const steps = constant.opcode === Op.GetElementPtr ? gepSteps(module, gepOfConstant(module, constant)) : []
      const types = operands.map((operand) => module.typeOf(operand))
      return operate(
        s,
        { ...constant, types, steps },
        operands.map((operand) => constantLanes(s, operand)),
      )
    }
    default:
      return unmodelled(`a ${constant.kind} constant`)
  }
}

export function allocate(s: Encoding, inst: Value, ordinals: Map<string, number>): Lane {
  const { t, world, body } = s
  const count = body.operandCount(inst) > 0 ? body.operand(inst, 0) : 0
  const length = count ? s.module.constants.integerOf(count) : 1n
  if (length === null || body.flags(inst) !== 0) unmodelled('an alloca of a size that varies, or with a flag')
  s.scalarsOf(body.type(inst))
  const layout = s.layoutOf(body.elementType(inst))
  const size = layout.size * Number(count ? unsigned(body.type(count).bits, length) : length)
  if (size >= 2 ** Math.min(world.pointerBits - 2, 32)) unmodelled('an alloca of this size')
  const align = body.alignment(inst) || layout.align
  const hasMarkers = body.users(inst).some((user) => isLifetimeMarker(body, user))
  const isShared = mayEscape(s, inst)
  // The source can put a slot where the target has put one of the same shape.
  const shape = `slot ${size} ${align} ${isShared} ${isShared && hasMarkers}`
  const key = `${shape} ${ordinals.set(shape, (ordinals.get(shape) ?? 0) + 1).get(shape)} ${isShared || s.isSource}`
  const object = world.object(key, isShared ? Objects.Escaping : Objects.Private, {
    size,
    align,
    global: null,
    isApart: !hasMarkers,
  })
  const pointer = pointerTo(s, object)
  const startsDead = body.users(inst).some((user) => intrinsicName(body, user).startsWith('llvm.lifetime.start'))
  if (hasMarkers) s.memory.liveness.set(object.id, t.truth(!startsDead))
  s.memory.write(pointer, t.number(world.pointerBits, size), () => s.undef(8))
  return pointer
}

/** A guess is enough: a slot that is wrongly taken for private fails the proof when it is seen outside. */
function mayEscape({ body }: Encoding, alloca: Value): boolean {
  const pointers = new Set([alloca])
  for (const pointer of pointers) {
    for (const user of body.users(pointer)) {
      const opcode = body.opcode(user)
      if ([Op.GetElementPtr, Op.BitCast, Op.Phi, Op.Select].includes(opcode)) pointers.add(user)
      else if (
        opcode === Op.Store ? body.operand(user, 0) === pointer : opcode !== Op.Load && !intrinsicName(body, user)
      )
        return true
    }
  }
  return false
}

function pointerTo({ t, world }: Encoding, { id }: KnownObject): Lane {
  return { value: world.baseOf(t.number(Width.Object, id)), poison: t.false, tag: t.number(Width.Tag, id) }
}

function addressOf(s: Encoding, global: Global): Lane {
  const { t, world, module, memory } = s
  const { source, target, changes } = world.obligation
  const name = module.nameOf(global)
  const isOdd = global.threadLocal || global.linkage === 'extern_weak' || global.externallyInitialized
  if ((global.kind !== 'variable' && global.kind !== 'function') || isOdd) unmodelled(`a global such as @${name}`)
  s.scalarsOf(global.type)
  const [old, now] = [source, target].map(({ body }) => body.module.findGlobal(name))
  if (old && now ? !changes.isUsedAlike(old, now) : !old && !global.isConstant) world.gaps.add(`the change to @${name}`)
  const layout = global.kind === 'variable' ? s.layout.of(global.valueType) : null
  const isFinal = !/^(weak|linkonce|common|appending)$/.test(global.linkage)
  if (layout && !isFinal) world.gaps.add(`@${name}, which the linker may replace`)
  const size = layout?.size ?? 0
  const align = global.alignment || (layout?.align ?? 1)
  const object = world.object(`@${name}`, 0, { size, align, global, isApart: global.unnamedAddress === '' })
  const isKnown = global.isConstant && global.initializer && size > 0 && size <= LARGEST_CONSTANT
  if (isKnown && !memory.constants.has(object.id)) {
    const zero = s.plain(t.number(8, 0))
    // An initializer may lead back here.
    memory.constants.set(object.id, [zero])
    const bytes = memory.bytesOf(global.valueType, constantLanes(s, global.initializer), () => s.undef(8))
    memory.constants.set(object.id, [...bytes, ...Array.from({ length: size - bytes.length }, () => s.undef(8))])
  }
  return pointerTo(s, object)
}
