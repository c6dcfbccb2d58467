import { intrinsicName } from '../../ir/intrinsics'
import { Flag, Op } from '../../ir/opcodes'
import { holdsFor, isNativeFloat } from '../../ir/semantics/float'
import { integerCompare } from '../../ir/semantics/integer'
import type { Type } from '../../ir/types'
import { Contract } from '../contract'
import type { Machine } from '../machine'
import { declaredScope } from '../promises/scopes'
import type { Site } from '../site'
import { alignmentOf, startsDormant } from '../step'
import { Form, Order } from './form'

const SMALL = 2 ** 26

/** Those that are common in loops. NaN means that the general way must decide. */
const INTRINSICS: [RegExp, (x: number, y: number) => number][] = [
  [/^llvm\.smax\.i\d+$/, Math.max],
  [/^llvm\.smin\.i\d+$/, Math.min],
  [/^llvm\.umax\.i\d+$/, (x, y) => (x < 0 === y < 0 ? Math.max(x, y) : Math.min(x, y))],
  [/^llvm\.umin\.i\d+$/, (x, y) => (x < 0 === y < 0 ? Math.min(x, y) : Math.max(x, y))],
  [/^llvm\.abs\.i(32|64)$/, (x) => (x === -(2 ** 31) ? NaN : Math.abs(x))],
  [/^llvm\.fabs\.f(32|64)$/, (x) => (Number.isFinite(x) ? Math.abs(x) : NaN)],
  [/^llvm\.sqrt\.f64$/, (x) => (Number.isFinite(x) ? Math.sqrt(x) : NaN)],
]

const isNarrow = (type: Type): boolean => type.kind === 'integer' && type.bits <= 32
const isWide = (type: Type): boolean => type.kind === 'integer' && type.bits >= 54
const isInteger = (type: Type): boolean => isNarrow(type) || isWide(type)

/** Gives a site the form that fits it, if there is one. */
export function chooseForm(m: Machine, site: Site): void {
  ;[site.a = 0, site.b = 0] = site.slots
  site.form = formOf(m, site)
  const subject = site.opcode === Op.Load || site.opcode === Op.Select ? site.type : site.types.at(0)
  site.hasHalves = subject === m.module.types.i64
}

function formOf(m: Machine, site: Site): Form {
  const { opcode, type, types, slots, flags } = site
  const [from] = types
  const isPointer = (each: Type): boolean => {
    if (each.kind !== 'pointer') return false
    const { bits, indexBits } = m.layout.pointer(each.addressSpace)
    return bits === 64 && indexBits === 64
  }
  if (opcode >= Op.Add && opcode <= Op.Xor) {
    site.c = 32 - type.bits
    if (isNarrow(type)) return opcode === Op.Add ? Form.Add : Form.Narrow
    return !isWide(type) ? Form.Slow : opcode === Op.Add ? Form.AddWide : Form.Wide
  }
  if (opcode >= Op.FAdd && opcode <= Op.FNeg) return isNativeFloat(type) ? Form.Float : Form.Slow
  if (opcode === Op.SExt && type.kind === 'integer') return Form.Copy
  if (opcode >= Op.Trunc && opcode <= Op.SIToFP) {
    return [from, type].every((each) => isInteger(each) || isNativeFloat(each)) ? Form.Convert : Form.Slow
  }
  switch (opcode) {
    case Op.PtrToInt:
      return isPointer(from) && isWide(type) ? Form.Copy : Form.Slow
    case Op.BitCast:
    case Op.Freeze:
      return from.kind === 'pointer' && type.kind === 'pointer'
        ? Form.CopyPointer
        : from === type
          ? Form.Copy
          : Form.Slow
    case Op.ICmp:
      site.c = orders((x) => integerCompare(site.predicate, 0, 8, BigInt(x), 1n) !== 0n)
      if (from.kind !== 'integer' && !isPointer(from)) return Form.Slow
      if (site.predicate[0] === 'u') return Form.CompareUnsigned
      return flags & Flag.SameSign ? Form.Slow : Form.Compare
    case Op.FCmp:
      site.c = orders((x) => holdsFor(site.predicate, x, 1))
      return !isNativeFloat(from) ? Form.Slow : flags & Flag.NoInfs ? Form.Float : Form.Compare
    case Op.Select:
      site.c = slots[2]
      return flags & Flag.NoInfs ? Form.Slow : Form.Select
    case Op.GetElementPtr:
      return isPointer(type) ? offsetForm(m, site) : Form.Slow
    case Op.Load:
    case Op.Store:
      return accessForm(m, site, isPointer)
    case Op.Alloca: {
      const { size } = m.layoutOf(site.routine.body.elementType(site.inst))
      site.strides = [size, alignmentOf(m, site)]
      site.c = Number(startsDormant(site))
      return slots.length === 0 && size < 2 ** 12 ? Form.Alloca : Form.Slow
    }
    case Op.Br:
      return slots.length === 0 ? Form.Jump : Form.Branch
    case Op.Switch: {
      const values = slots.slice(1).map((slot) => m.registers.numbers[slot])
      site.cases = new Map(values.map((value, at) => [value, site.edges[at + 1]]))
      return values.some(Number.isNaN) ? Form.Slow : Form.Switch
    }
    case Op.Ret:
      return Form.Return
    case Op.Call:
      return callForm(site)
    default:
      return Form.Slow
  }
}

/** `holds` compares its argument with 1. */
function orders(holds: (x: number) => boolean): number {
  return (holds(0) ? Order.Less : 0) | (holds(1) ? Order.Equal : 0) | (holds(2) ? Order.Greater : 0)
}

function offsetForm(m: Machine, site: Site): Form {
  const strides: number[] = []
  for (const [at, { stride, offset }] of site.gepTerms.entries()) {
    const slot = site.slots[at + 1]
    if (site.types[at + 1].bits > 64 || stride > SMALL) return Form.Slow
    if (offset) strides.push(m.globals.slotOf(m.module.constants.integer(m.module.types.i64, offset)), 1)
    else if (offset === null && (slot & 1 || m.registers.numbers[slot] !== 0)) strides.push(slot, stride | 0)
  }
  site.strides = strides
  ;[site.b = 0, site.c = 0] = strides
  return strides.length === 0 ? Form.CopyPointer : strides.length === 2 ? Form.Offset : Form.Offsets
}

function accessForm(m: Machine, site: Site, isPointer: (type: Type) => boolean): Form {
  const isLoad = site.opcode === Op.Load
  const type = isLoad ? site.type : site.types[0]
  const align = alignmentOf(m, site)
  if (m.layout.bigEndian || align > SMALL || site.isInGroup || site.kept) return Form.Slow
  if (!isLoad) [site.b, site.a] = site.slots
  site.c = m.layoutOf(type).storeSize | ((align - 1) << 4)
  if (isPointer(type)) return isLoad ? Form.LoadPointer : Form.StorePointer
  if (isNativeFloat(type)) return isLoad ? Form.LoadFloat : Form.StoreFloat
  if (type.kind !== 'integer' || ![8, 16, 32, 64].includes(type.bits)) return Form.Slow
  return isLoad ? Form.LoadInteger : Form.StoreInteger
}

function callForm(site: Site): Form {
  const { body } = site.routine
  const name = intrinsicName(body, site.inst)
  const { slots } = site
  if (name.startsWith('llvm.lifetime.')) {
    site.a = slots[slots.length - 2]
    return name.startsWith('llvm.lifetime.start') ? Form.StartLifetime : Form.EndLifetime
  }
  if (name === 'llvm.assume') return slots.length === 2 ? Form.Assume : Form.Slow
  if (name === 'llvm.experimental.noalias.scope.decl') {
    site.c = declaredScope(site)
    return Form.DeclareScope
  }
  if (!name) {
    site.a = slots[slots.length - 1]
    return site.flags & Flag.NoInfs ? Form.Slow : Form.Call
  }
  const { returnAttributes, paramAttributes } = body.signature(site.inst)
  const isBare = [returnAttributes, ...paramAttributes].every(({ list }) =>
    list.every((each) => each.name === 'noundef'),
  )
  if (!isBare || !new Contract(body.module, site.type, [], body.attachments(site.inst)).isLax) return Form.Slow
  if (/^llvm\.fmuladd\.f(32|64)$/.test(name)) {
    site.c = slots[2]
    return Form.MultiplyAdd
  }
  if (/^llvm\.fshl\.i(32|64)$/.test(name) && slots[0] === slots[1]) {
    site.b = slots[2]
    site.compute = (x, y) => (x << y) | (x >>> -y)
    return site.type.bits === 64 ? Form.Rotate : Form.Intrinsic
  }
  // The callee follows the arguments.
  if (slots.length === 2) site.b = 0
  site.compute = INTRINSICS.find(([pattern]) => pattern.test(name))?.[1] ?? null
  return site.compute ? Form.Intrinsic : Form.Slow
}
