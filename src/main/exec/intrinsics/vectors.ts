import { Op } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { arithmetic } from '../arithmetic'
import { isList, type Datum, type Lane, type Pointer } from '../datum'
import type { Builtin, Builtins, Call } from '../library/call'
import { load, store } from '../memory/access'
import { undefinedBehaviour, unsupported, wellDefined } from '../outcome'
import { extremum, FLOAT_EXTREMA } from './floats'
import { wrapping } from './integers'

const OPCODES = { add: Op.Add, mul: Op.Mul, and: Op.And, or: Op.Or, xor: Op.Xor, fadd: Op.FAdd, fmul: Op.FMul }

/** In order, from the start value if there is one. */
const reduction = (name: string, combine: (call: Call, type: Type, pair: Lane[]) => Lane): [string, Builtin] => [
  `vector.reduce.${name}`,
  (call) => (call.args.flat() as Lane[]).reduce((a, b) => combine(call, call.link.returnType, [a, b])),
]

/**
 * Visits each lane that the mask selects, with its address. `place` is the position of the address or addresses, which
 * up to LLVM 21 an alignment follows; since then it is an attribute. A compressed vector has its selected lanes side by side.
 */
function selected(call: Call, place: number, type: Type, isCompressed: boolean): (Pointer | null)[] {
  const { m, args } = call
  const addresses = args[place]
  const mask = args.slice(place + 1).find(isList) as Lane[]
  const align = isList(args[place + 1]) ? 1n : call.integer(place + 1)
  const aligned = (datum: Datum): Pointer => {
    const pointer = wellDefined(datum, 'the address') as Pointer
    if (align > 1n && pointer.address % align !== 0n) undefinedBehaviour(`the address is not aligned to ${align}`)
    return pointer
  }
  let used = 0
  return mask.map((bit, lane) => {
    if (typeof bit !== 'bigint') unsupported('a mask that is poison or undef')
    if (bit === 0n) return null
    if (isList(addresses)) return aligned(addresses[lane])
    return aligned(addresses).plus((isCompressed ? used++ : lane) * m.layoutOf(type).storeSize)
  })
}

const maskedLoad =
  (isCompressed: boolean): Builtin =>
  (call) => {
    const type = call.link.returnType.element
    const others = call.args.at(-1) as Datum[]
    return selected(call, 0, type, isCompressed).map((pointer, lane) =>
      pointer ? load(call.m, type, pointer) : others[lane],
    )
  }

const maskedStore =
  (isCompressed: boolean): Builtin =>
  (call) => {
    const type = call.type(0).element
    selected(call, 1, type, isCompressed).forEach(
      (pointer, lane) => pointer && store(call.m, type, pointer, (call.args[0] as Datum[])[lane]),
    )
  }

export const VECTOR_INTRINSICS: Builtins = {
  ...Object.fromEntries([
    ...Object.entries(OPCODES).map(([name, opcode]) =>
      reduction(name, ({ m }, type, pair) => arithmetic(m, { opcode, flags: 0, predicate: '', type }, type, pair)),
    ),
    ...['smax', 'smin', 'umax', 'umin'].map((name) =>
      reduction(name, ({ m }, type, pair) => m.strictly(pair, (a, b) => wrapping(name, type, a, b))),
    ),
    ...Object.entries(FLOAT_EXTREMA).map(([name, scalar]) =>
      reduction(name, ({ m }, type, pair) => m.strictly(pair, (a, b) => extremum(scalar, type, a, b))),
    ),
  ]),
  'vector.reverse': ({ args }) => (args[0] as Datum[]).toReversed(),
  'masked.load': maskedLoad(false),
  'masked.gather': maskedLoad(false),
  'masked.expandload': maskedLoad(true),
  'masked.store': maskedStore(false),
  'masked.scatter': maskedStore(false),
  'masked.compressstore': maskedStore(true),
}
