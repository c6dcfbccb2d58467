import type { Constant, InlineAssembly } from '../ir/constants'
import { gepOfConstant, gepSteps } from '../ir/gep'
import { Global } from '../ir/global'
import type { Module } from '../ir/module'
import { Op } from '../ir/opcodes'
import type { Type } from '../ir/types'
import type { Value } from '../ir/value'
import { Speller } from '../text/printer/spell'
import { gepTermsOf } from './address'
import { Context } from './context'
import { Pointer, Undef, type Datum } from './datum'
import { findBuiltin } from './library'
import { STREAMS } from './library/stdio'
import type { Machine } from './machine'
import { encode } from './memory/access'
import { Allocation, NOWHERE } from './memory/allocation'
import { NULL, pointerTo } from './memory/memory'
import { Kind } from './memory/pages'
import { operate } from './operations'
import { unsupported } from './outcome'
import { lendLanes, Tenure } from './promises/loan'
import { NO_TERMS, type Extent } from './promises/terms'
import type { Slot } from './registers'

/** glibc's flag, by which `std::shared_ptr` does without atomics. */
const SINGLE_THREADED = '__libc_single_threaded'

const isIntrinsic = (module: Module, global: Global): boolean =>
  global.kind === 'function' && !global.hasBody && module.nameOf(global).startsWith('llvm.')

/** The module's globals in memory, and the values of its constants. */
export class Globals {
  private readonly objects = new Map<Global, Allocation>()
  private readonly slots = new Map<Value, Slot>()
  /** A constant is the same whenever it is first needed, so it has no place or time. */
  private readonly cx: Context

  constructor(private readonly m: Machine) {
    this.cx = new Context(m.module, m.seed)
  }

  /** Gives each global its address and its content. */
  lay(): void {
    const { m } = this
    const speller = new Speller(m.module)
    for (const global of m.module.globals) {
      if (global.kind !== 'variable' && global.kind !== 'function') continue
      const name = m.module.nameOf(global)
      if (isIntrinsic(m.module, global) || (global.linkage === 'extern_weak' && !findBuiltin(name))) continue
      const layout = global.kind === 'variable' ? m.layout.of(global.valueType) : null
      const isDefined =
        layout && (!global.isDeclaration || STREAMS.has(name) || name === SINGLE_THREADED || m.options.laysDeclared)
      const region =
        global.kind === 'function' ? 'function' : !isDefined ? 'external' : global.isConstant ? 'constant' : 'global'
      const align = global.alignment || (layout?.preferredAlign ?? 16)
      const object = m.memory.allocate(region, isDefined ? layout.size : 1, align, speller.value(global.value))
      object.global = global
      object.type = isDefined ? global.valueType : null
      this.objects.set(global, object)
    }
    for (const [global, object] of this.objects) {
      if (object.isOpaque) continue
      if (global.initializer) this.initialize(object, global.initializer)
      else if (m.module.nameOf(global) === SINGLE_THREADED) encode(m, m.module.types.i8, object.start, 1n)
      // A stream is known by the variable that it points to.
      else if (global.valueType.kind === 'pointer') encode(m, global.valueType, object.start, pointerTo(object))
    }
  }

  /** Fills an object with a constant. Padding is zero, as in an object file. */
  initialize({ start, size }: Allocation, value: Value): void {
    this.m.memory.pages.mark(start, size, Kind.Plain)
    this.m.memory.pages.bytes.fill(0, start, start + size)
    this.write(start, value)
  }

  slotOf(value: Value): Slot {
    let slot = this.slots.get(value)
    if (slot === undefined) {
      this.slots.set(value, (slot = this.m.registers.addConstant(this.m.module.typeOf(value), this.datumOf(value))))
    }
    return slot
  }

  /** The parser limits how deep constants nest. */
  datumOf(value: Value): Datum {
    const { cx } = this
    const constant = cx.module.constants.get(value)
    if (constant instanceof Global) return this.addressOf(constant)
    const { type, operands } = constant
    switch (constant.kind) {
      case 'integer':
      case 'float':
        return constant.integer
      case 'null':
        return NULL
      case 'none':
        return 0n
      case 'zeroinitializer':
        return cx.build(type, (scalar) => cx.fromBits(scalar, 0n))
      case 'poison':
        return cx.build(type, () => cx.poison('the constant poison'))
      case 'undef':
        return cx.build(type, (scalar, offset) => this.undef(scalar, offset))
      case 'string':
        return Array.from(cx.module.atoms.bytes(constant.bytes), (byte) => BigInt((byte << 24) >> 24))
      case 'splat':
        return cx.build(type, () => this.datumOf(operands[0]) as bigint)
      case 'aggregate':
        return operands.map((operand) => this.datumOf(operand))
      case 'dso_local_equivalent':
      case 'no_cfi':
        return this.datumOf(operands[0])
      case 'blockaddress':
        return this.blockAddress(cx.module.global(operands[0]) as Global, constant.label)
      case 'expression':
        return this.expression(constant)
      case 'asm':
        return this.barrier(constant.assembly as InlineAssembly)
      default:
        return unsupported(`a ${constant.kind} constant`)
    }
  }

  /** Beyond all memory, where the pointers are wide enough, and distinct for each block. */
  blockAddress(global: Global, label: number): Pointer {
    const { start } = this.objects.get(global) as Allocation
    const bits = this.cx.width(global.type)
    const address = (BigInt(start) << (bits > 32 ? 24n : 12n)) + BigInt(global.body.findLocal(label))
    return new Pointer(BigInt.asUintN(bits, address), NOWHERE)
  }

  private addressOf(global: Global): Datum {
    if (global.kind === 'alias') return this.datumOf(global.initializer)
    const object = this.objects.get(global)
    if (object) return pointerTo(object)
    // An intrinsic has no address, and may come to light only when a body is read.
    if (isIntrinsic(this.cx.module, global)) {
      return pointerTo(Object.assign(new Allocation(-1, 'function', 0, 0, 'an intrinsic'), { global }))
    }
    return global.linkage === 'extern_weak' ? NULL : unsupported(`the ${global.kind} @${this.cx.module.nameOf(global)}`)
  }

  /** Assembly with no code and no result only holds back the optimiser. */
  private barrier({ code, constraints }: InlineAssembly): Pointer {
    const { atoms } = this.cx.module
    if (atoms.length(code) > 0 || /=[^*]/.test(atoms.text(constraints))) unsupported('inline assembly')
    return pointerTo(new Allocation(-1, 'function', 0, 0, '@llvm.donothing'))
  }

  private undef(type: Type, salt: number): Undef {
    const { cx } = this
    const bits = cx.choose(cx.width(type), salt)
    return new Undef(cx.fromBits(type, bits), cx.fromBits(type, ~bits), cx.origin('the constant undef'))
  }

  private expression(constant: Constant): Datum {
    const { cx } = this
    const gepTerms = constant.opcode === Op.GetElementPtr ? gepTermsOf(cx, gepOfConstant(cx.module, constant)) : []
    const types = constant.operands.map((operand) => cx.module.typeOf(operand))
    const datum = operate(
      cx,
      { ...constant, types, gepTerms },
      constant.operands.map((operand) => this.datumOf(operand)),
    )
    if (constant.inRange.length === 0) return datum
    const confined = { ...NO_TERMS, subject: 'a constant getelementptr', range: this.rangeOf(constant) }
    return lendLanes(datum, confined, new Tenure(null, 0))
  }

  /** Of `inrange`, from the result. Up to LLVM 18, it is the element that the marked index selects. */
  private rangeOf(constant: Constant): Extent | null {
    const [first, second] = constant.inRange.map(Number)
    if (constant.inRange.length === 2) return [first, second]
    const [marked, ...inner] = gepSteps(this.cx.module, gepOfConstant(this.cx.module, constant)).slice(first - 1)
    if (inner.some(({ offset }) => offset === null)) return null
    const start = -inner.reduce((sum, { offset }) => sum + Number(offset), 0)
    return [start, start + this.cx.layoutOf(marked.type).size]
  }

  /** Member by member, so that a large array is never held as a value. */
  private write(address: number, value: Value): void {
    const { m } = this
    const type = m.module.typeOf(value)
    const constant = m.module.constants.constant(value)
    const { size, offsets } = m.layoutOf(type)
    if (constant?.kind === 'zeroinitializer') return
    if (constant?.kind === 'undef') return m.memory.pages.mark(address, size, Kind.Fresh)
    if (constant?.kind === 'string') return m.memory.pages.bytes.set(m.module.atoms.bytes(constant.bytes), address)
    if (constant?.kind !== 'aggregate' || !type.isAggregate) return encode(m, type, address, this.datumOf(value))
    const stride = type.kind === 'array' ? size / type.count : 0
    constant.operands.forEach((member, at) => this.write(address + (offsets[at] ?? at * stride), member))
  }
}
