import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from '../../../testing/ir'
import { ending } from '../../../testing/run'
import { FLOAT_PREDICATES, INTEGER_PREDICATES } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { fromNumber } from '../floats'
import { Machine } from '../machine'

const INTEGERS = ['i1', 'i7', 'i8', 'i16', 'i31', 'i32', 'i40', 'i54', 'i64', 'i128']
const FLOATS = ['float', 'double']
const width = (type: string) => Number(type.slice(1))
const flagged = (opcodes: string, flags: string[]) =>
  opcodes.split(' ').flatMap((opcode) => ['', ...flags].map((flag) => `${opcode} ${flag}`))

/** Each is the type of `%a` and `%b`, that of `%r`, and the code. */
type Operation = [string, string, string]

const OPERATIONS: Operation[] = [
  ...INTEGERS.flatMap((type): Operation[] => [
    ...[
      ...flagged('add sub mul shl', ['nsw', 'nuw']),
      ...flagged('udiv sdiv lshr ashr', ['exact']),
      ...flagged('urem srem and xor', []),
      ...flagged('or', ['disjoint']),
    ].map((head): Operation => [type, type, `%r = ${head} ${type} %a, %b`]),
    ...flagged('icmp', ['samesign']).flatMap((head) =>
      INTEGER_PREDICATES.map((word): Operation => [type, 'i1', `%r = ${head} ${word} ${type} %a, %b`]),
    ),
    ...['smax', 'smin', 'umax', 'umin'].map((name): Operation => [
      type,
      type,
      `%r = call ${type} @llvm.${name}.${type}(${type} %a, ${type} %b)`,
    ]),
    ...INTEGERS.filter((to) => to !== type).flatMap((to) =>
      (width(to) < width(type) ? flagged('trunc', ['nsw', 'nuw']) : ['sext', ...flagged('zext', ['nneg'])]).map(
        (head): Operation => [type, to, `%r = ${head} ${type} %a to ${to}`],
      ),
    ),
    ...FLOATS.flatMap((float): Operation[] => [
      ...['sitofp', ...flagged('uitofp', ['nneg'])].map((head): Operation => [
        type,
        float,
        `%r = ${head} ${type} %a to ${float}`,
      ]),
      ...['fptosi', 'fptoui'].map((head): Operation => [float, type, `%r = ${head} ${float} %a to ${type}`]),
    ]),
    ...flagged('getelementptr', ['inbounds', 'nusw', 'nuw', 'inbounds nuw']).flatMap((head): Operation[] => [
      [type, 'ptr', `%r = ${head} [3 x i16], ptr getelementptr (i8, ptr @g, i64 32), ${type} %a, ${type} %b`],
      [type, 'ptr', `%r = ${head} i32, ptr getelementptr (i8, ptr @g, i64 32), ${type} %a`],
    ]),
    [
      type,
      type,
      `store i256 0, ptr @g  store ${type} %a, ptr @g  %p = getelementptr i8, ptr @g, i64 1  store ${type} %b, ptr %p, align 1  %r = load ${type}, ptr @g`,
    ],
  ]),
  ...FLOATS.flatMap((type): Operation[] => [
    ...flagged('fadd fsub fmul fdiv frem', ['nnan', 'ninf']).map((head): Operation => [
      type,
      type,
      `%r = ${head} ${type} %a, %b`,
    ]),
    ...flagged('fneg', ['ninf']).map((head): Operation => [type, type, `%r = ${head} ${type} %a`]),
    ...flagged('fcmp', ['ninf']).flatMap((head) =>
      FLOAT_PREDICATES.map((word): Operation => [type, 'i1', `%r = ${head} ${word} ${type} %a, %b`]),
    ),
    [type, type, `store i8 0, ptr @g  store ${type} %a, ptr @g  %r = load ${type}, ptr @g`],
  ]),
  ...['i32', 'i64'].map((type): Operation => [type, type, `%r = call ${type} @llvm.abs.${type}(${type} %a, i1 true)`]),
  ...[...INTEGERS, ...FLOATS].map((type): Operation => [
    type,
    type,
    `%c = freeze i1 poison  %r = select i1 %c, ${type} %a, ${type} %b`,
  ]),
  ...['i32', 'i64'].map((type): Operation => [
    type,
    type,
    `%r = call ${type} @llvm.fshl.${type}(${type} %a, ${type} %a, ${type} %b)`,
  ]),
  ['i64', 'i64', '%x = mul i64 %a, %b  %y = lshr i64 %x, 7  %z = add nsw i64 %y, %a  %r = xor i64 %z, -3'],
  ['i64', 'i64', '%c = icmp slt i64 %a, %b  %r = select i1 %c, i64 %a, i64 %b'],
  ['i64', 'i64', 'br label %x  x: %p = phi i64 [%a, %0]  %r = call noundef i64 @same(i64 noundef %p)'],
  ['float', 'float', '%r = call ninf float @llvm.fmuladd.f32(float %a, float %b, float %a)'],
  ['double', 'double', '%r = call double @llvm.fmuladd.f64(double %a, double %b, double %b)'],
  ['double', 'double', '%s = call double @llvm.fabs.f64(double %a)  %r = call ninf double @llvm.sqrt.f64(double %s)'],
  ['double', 'float', '%r = fptrunc ninf double %a to float'],
  ['float', 'double', '%r = fpext float %a to double'],
]

const nearPower = fc.tuple(
  fc.constantFrom(0, 6, 7, 8, 15, 16, 30, 31, 32, 52, 53, 63),
  fc.integer({ min: -2, max: 2 }),
  fc.constantFrom(1n, -1n),
)
const integer = fc.oneof(
  fc.bigInt({ min: -9n, max: 70n }),
  nearPower.map(([power, step, sign]) => sign * (1n << BigInt(power)) + BigInt(step)),
  fc.bigInt({ min: -(2n ** 33n), max: 2n ** 33n }),
  fc.bigInt({ min: -(2n ** 54n), max: 2n ** 54n }),
  fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n }),
)
const float = fc.oneof(
  fc.double(),
  fc.float(),
  integer.map((each) => Number(each) / 2),
  fc.constantFrom(0, -0, Infinity, -Infinity, NaN),
)

test('the quick loop agrees with the general step on every form', async () => {
  const functions = OPERATIONS.map(
    ([from, to, code], at) => `define ${to} @f${at}(${from} %a, ${from} %b) {\n${code}\nret ${to} %r\n}`,
  )
  const module = parse(
    `@g = global [64 x i8] zeroinitializer, align 16\ndefine i64 @same(i64 %x) { ret i64 %x }\n${functions.join('\n')}`,
  )
  const machines = [true, false].map((quick) => new Machine(module, { quick, memory: 2 ** 17 }))
  const starts = machines.map((m) => m.snapshot())
  const operands = await fc.sample(fc.tuple(integer, float), { seed: 8, numRuns: 4999 })
  let next = 0
  const pick = (type: Type) => {
    const [whole, fraction] = operands[(next = (next + 1) % operands.length)]
    return type.isFloat ? fromNumber(type, fraction) : BigInt.asIntN(type.bits, whole)
  }
  for (const [at, [, , code]] of OPERATIONS.entries()) {
    const entry = module.findGlobal(`f${at}`)!
    for (let round = 0; round < (OPERATIONS[at][0] === 'i64' ? 200 : 30); round++) {
      const args = entry.valueType.params.map(pick)
      const [quick, general] = machines.map((m, index) => {
        m.restore([starts[index]])
        m.start(entry, () => args)
        return ending(m)
      })
      if (quick !== general) expect(quick, `${code} with ${args}`).toBe(general)
      if (general.startsWith('unsupported')) expect.fail(`${code}: ${general}`)
    }
  }
}, 30_000)
