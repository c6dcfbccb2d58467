/** The intrinsics that compute a value from integers. */
import { Op } from '../../ir/opcodes'
import { signedMinimum } from '../../ir/semantics/integer'
import { binary, holds, isNegative, laneWise, overflows } from './operations'
import type { Encoding } from './encoding'
import type { Term, Terms } from './terms'
import type { Lane, Lanes } from './world'

/** `bits` is the width of a lane of the result. */
type Intrinsic = (s: Encoding, args: readonly Lanes[], bits: number) => Lanes
type Compute = (t: Terms, values: Term[], bits: number) => Term | [value: Term, poison: Term]

const strict =
  (compute: Compute): Intrinsic =>
  (s, args, bits) =>
    laneWise(args, (...lanes) => {
      const result = compute(
        s.t,
        lanes.map(({ value }) => value),
        bits,
      )
      const [value, poison] = Array.isArray(result) ? result : [result, s.t.false]
      return s.plain(value, s.t.or(poison, ...lanes.map((lane) => lane.poison)))
    })

/** From the lowest up. */
const groupsOf = (t: Terms, a: Term, size: number): Term[] =>
  Array.from({ length: a.bits / size }, (_, at) => t.extract(a, at * size, size))

const countZeros = (isLeading: boolean): Intrinsic =>
  strict((t, [a, isZeroPoison], bits) => {
    const digits = isLeading ? groupsOf(t, a, 1).reverse() : groupsOf(t, a, 1)
    const count = digits.reduceRight(
      (rest, digit, at) => t.ite(t.is(digit, 1), t.number(bits, at), rest),
      t.number(bits, bits),
    )
    return [count, t.and(t.is(isZeroPoison, 1), t.is(a, 0))]
  })

const funnel = (isLeft: boolean): Intrinsic =>
  strict((t, [high, low, by], bits) => {
    const amount = t.resize(t.apply('bvurem', by, t.number(bits, bits)), 2 * bits)
    return t.extract(t.apply(isLeft ? 'bvshl' : 'bvlshr', t.concat([low, high]), amount), isLeft ? bits : 0, bits)
  })

const reduction =
  (combine: (s: Encoding, a: Lane, b: Lane) => Lane): Intrinsic =>
  (s, [lanes]) => [lanes.reduce((a, b) => combine(s, a, b))]

function family(sign: 's' | 'u'): [string, Intrinsic][] {
  const isSigned = sign === 's'
  const limit = (t: Terms, a: Term, ofUnsigned: number): Term => {
    const lowest = signedMinimum(a.bits)
    return isSigned
      ? t.ite(isNegative(t, a), t.number(a.bits, lowest), t.number(a.bits, ~lowest))
      : t.number(a.bits, ofUnsigned)
  }
  const extrema = Object.entries({ max: 'gt', min: 'lt' }).flatMap(([name, order]): [string, Intrinsic][] => {
    const extremum = strict((t, [a, b]) => t.ite(holds(t, sign + order, a, b), a, b))
    return [
      [sign + name, extremum],
      [`vector.reduce.${sign}${name}`, reduction((s, a, b) => extremum(s, [[a], [b]], a.value.bits)[0])],
    ]
  })
  const saturating = Object.entries({ add: -1, sub: 0 }).map(([name, end]): [string, Intrinsic] => [
    `${sign}${name}.sat`,
    strict((t, [a, b]) =>
      t.ite(overflows(t, `bv${name}`, a, b, isSigned), limit(t, a, end), t.apply(`bv${name}`, a, b)),
    ),
  ])
  const checked = ['add', 'sub', 'mul'].map((name): [string, Intrinsic] => [
    `${sign}${name}.with.overflow`,
    (...call) => [
      ...strict((t, [a, b]) => t.apply(`bv${name}`, a, b))(...call),
      ...strict((t, [a, b]) => t.bit(overflows(t, `bv${name}`, a, b, isSigned)))(...call),
    ],
  ])
  const shift = strict((t, [a, b], bits) => {
    const shifted = t.apply('bvshl', a, b)
    const fits = t.equal(t.apply(isSigned ? 'bvashr' : 'bvlshr', shifted, b), a)
    return [t.ite(fits, shifted, limit(t, a, -1)), t.apply('bvule', t.number(bits, bits), b)]
  })
  const order = strict((t, [a, b], bits) =>
    t.ite(holds(t, `${sign}lt`, a, b), t.number(bits, -1), t.resize(t.bit(t.differ(a, b)), bits)),
  )
  return [...extrema, ...saturating, ...checked, [`${sign}shl.sat`, shift], [`${sign}cmp`, order]]
}

/** By their names without `llvm.` and without types. */
export const INTRINSICS: ReadonlyMap<string, Intrinsic> = new Map([
  ...family('s'),
  ...family('u'),
  ...Object.entries({ add: Op.Add, mul: Op.Mul, and: Op.And, or: Op.Or, xor: Op.Xor }).map(
    ([name, opcode]): [string, Intrinsic] => [
      `vector.reduce.${name}`,
      reduction((s, a, b) => binary(s, opcode, 0, a, b)),
    ],
  ),
  ...Object.entries<Intrinsic>({
    abs: strict((t, [a, isMinimumPoison], bits) => [
      t.ite(isNegative(t, a), t.apply('bvsub', t.number(bits, 0), a), a),
      t.and(t.is(isMinimumPoison, 1), t.is(a, signedMinimum(bits))),
    ]),
    ctpop: strict((t, [a], bits) =>
      groupsOf(t, a, 1)
        .map((digit) => t.resize(digit, bits))
        .reduce((x, y) => t.apply('bvadd', x, y)),
    ),
    ctlz: countZeros(true),
    cttz: countZeros(false),
    bswap: strict((t, [a]) => t.concat(groupsOf(t, a, 8).reverse())),
    bitreverse: strict((t, [a]) => t.concat(groupsOf(t, a, 1).reverse())),
    fshl: funnel(true),
    fshr: funnel(false),
    expect: (_, [value]) => value,
    'vector.reverse': (_, [lanes]) => lanes.toReversed(),
  }),
])
