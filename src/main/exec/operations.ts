/** The operations that neither touch memory nor branch, for instructions and constant expressions alike. */
import { Op, OPCODES } from '../ir/opcodes'
import type { Operation } from '../ir/semantics/evaluate'
import { signed, unsigned } from '../ir/semantics/integer'
import type { Type } from '../ir/types'
import { elementAddress, type GepTerm } from './address'
import { arithmetic } from './arithmetic'
import { fromBits, toBits } from './bits'
import { laneWise, type Context } from './context'
import { integerOf, isList, Pointer, Poison, Undef, type Datum, type Known, type Lane } from './datum'
import { applyFastMath } from './floats'
import { unsupported } from './outcome'

export interface PureOperation extends Operation {
  /** Of the operands. */
  types: readonly Type[]
  /** Of `getelementptr`. */
  gepTerms: readonly GepTerm[]
  /** Of `extractvalue` and `insertvalue`. */
  indices: readonly number[]
}

type Vector = readonly Lane[]

export function operate(cx: Context, operation: PureOperation, operands: readonly Datum[]): Datum {
  const { opcode, flags, type, types, indices } = operation
  const [a, b, c] = operands
  const from = types[0].scalar
  const convert = (change: (known: Known) => Lane): Datum => laneWise(operands, (lanes) => cx.strictly(lanes, change))
  switch (opcode) {
    case Op.GetElementPtr:
      return elementAddress(cx, flags, operation.gepTerms, types, operands)
    case Op.Select: {
      const chosen = isList(a) ? laneWise(operands, ([x, y, z]) => select(cx, x, y, z) as Lane) : select(cx, a, b, c)
      return applyFastMath(cx, flags, type, chosen)
    }
    case Op.Freeze:
      return freeze(cx, type, a, cx.steps)
    case Op.BitCast:
      return cx.pass(from.kind === 'pointer' ? reshape(type, a) : fromBits(cx, type, toBits(cx, types[0], a)))
    case Op.PtrToInt:
    case Op.PtrToAddr:
      return convert((pointer) => cx.fromBits(type.scalar, integerOf(pointer)))
    case Op.IntToPtr:
      return convert((integer) => cx.fromBits(type.scalar, unsigned(from.bits, integer as bigint)))
    case Op.AddrSpaceCast:
      if (cx.width(from) !== cx.width(type.scalar)) unsupported('addrspacecast between pointers of different widths')
      return cx.pass(a)
    case Op.ExtractElement:
      return atIndex(cx, type, types[1], b as Lane, (a as Vector).length, (index) => (a as Vector)[index])
    case Op.InsertElement:
      return atIndex(cx, type, types[2], c as Lane, type.count, (index) => (a as Vector).with(index, b as Lane))
    case Op.ShuffleVector: {
      const both = [...(a as Vector), ...(b as Vector)]
      return (c as Vector).map((index) =>
        typeof index === 'bigint' ? cx.pass(both[Number(index)]) : cx.poison('the mask leaves this lane out'),
      )
    }
    case Op.ExtractValue:
      return cx.pass(indices.reduce((aggregate: Datum, index) => (aggregate as Datum[])[index], a))
    case Op.InsertValue:
      return insert(a, indices, cx.pass(b))
  }
  if (opcode < Op.Add || opcode > Op.FCmp) unsupported(`the instruction ${OPCODES[opcode].name}`)
  if (from.kind !== 'pointer') return laneWise(operands, (lanes) => arithmetic(cx, operation, from, lanes))
  const integer = cx.module.types.integer(cx.layout.pointer(from.addressSpace).indexBits)
  const compare = (...pointers: Pointer[]): Lane =>
    arithmetic(
      cx,
      operation,
      integer,
      pointers.map(({ address }) => signed(integer.bits, address)),
    )
  return laneWise(operands, (lanes) => cx.strictly(lanes, compare))
}

/** A pointer and a vector of one pointer can be cast to each other. */
function reshape(type: Type, datum: Datum): Datum {
  if (isList(datum)) return type.kind === 'vector' ? datum : datum[0]
  return type.kind === 'vector' ? [datum] : datum
}

function select(cx: Context, condition: Lane, then: Datum, otherwise: Datum): Datum {
  if (typeof condition === 'bigint') return cx.pass(condition === 0n ? otherwise : then)
  if (isList(then)) return then.map((member, index) => select(cx, condition, member, (otherwise as Datum[])[index]))
  if (!(condition instanceof Undef)) return cx.pass(condition)
  const [first, second] = (condition.value === 0n ? [otherwise, then] : [then, otherwise]) as Lane[]
  return cx.either(first, second, condition.trail)
}

function freeze(cx: Context, type: Type, datum: Datum, salt: number): Datum {
  if (isList(datum)) return datum.map((member, at) => freeze(cx, type.member(at) as Type, member, (salt * 31 + at) | 0))
  if (datum instanceof Poison) return cx.fromBits(type, cx.choose(cx.width(type), salt))
  return datum instanceof Undef ? datum.value : datum
}

function atIndex(
  cx: Context,
  type: Type,
  indexType: Type,
  lane: Lane,
  count: number,
  use: (index: number) => Datum,
): Datum {
  if (lane instanceof Poison) return cx.build(type, () => cx.pass(lane) as Lane)
  const index = unsigned(indexType.bits, (lane instanceof Undef ? lane.value : lane) as bigint)
  if (index < count) return cx.pass(use(Number(index)))
  return cx.build(type, () => cx.poison(`index ${index} is beyond a vector of ${count}`))
}

function insert(aggregate: Datum, [index, ...rest]: readonly number[], member: Datum): Datum {
  const members = aggregate as readonly Datum[]
  return members.with(index, rest.length === 0 ? member : insert(members[index], rest, member))
}
