/** `<math.h>`. The transcendental functions are JavaScript's, and may differ from a C library's in the last place. */
import { Op } from '../../ir/opcodes'
import { signedMinimum } from '../../ir/semantics/integer'
import { realBinary } from '../../ir/semantics/soft-float'
import type { Lane } from '../datum'
import { bitsOfReal, realOf } from '../floats'
import { FLOAT_INTRINSICS } from '../intrinsics/floats'
import { store } from '../memory/access'
import { undefinedBehaviour } from '../outcome'
import type { Builtin, Builtins } from './call'

// prettier-ignore
const AS_INTRINSICS = [
  'fabs', 'copysign', 'sqrt', 'cbrt', 'hypot', 'fma', 'floor', 'ceil', 'trunc', 'round', 'roundeven', 'rint', 'nearbyint',
  'lround', 'llround', 'lrint', 'llrint', 'pow', 'exp', 'exp2', 'exp10', 'expm1', 'log', 'log2', 'log10', 'log1p', 'sin',
  'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'sinh', 'cosh', 'tanh', 'asinh', 'acosh', 'atanh', 'ldexp',
]

const FUNCTIONS: Builtins = {
  ...Object.fromEntries(AS_INTRINSICS.map((name): [string, Builtin] => [name, (call) => FLOAT_INTRINSICS[name](call)])),
  fmin: (call) => FLOAT_INTRINSICS.minnum(call),
  fmax: (call) => FLOAT_INTRINSICS.maxnum(call),
  scalbn: (call) => FLOAT_INTRINSICS.ldexp(call),
  fmod: (call) => {
    const type = call.type(0)
    return bitsOfReal(type, realBinary(Op.FRem, realOf(type, call.integer(0)), realOf(type, call.integer(1))))
  },
  frexp: (call) => {
    const [fraction, exponent] = FLOAT_INTRINSICS.frexp(call) as Lane[]
    store(call.m, call.m.module.types.i32, call.pointer(1), exponent)
    return fraction
  },
  modf: (call) => {
    const [fraction, whole] = FLOAT_INTRINSICS.modf(call) as Lane[]
    store(call.m, call.type(0), call.pointer(1), whole)
    return fraction
  },
}

const absolute: Builtin = (call) => {
  const value = call.integer(0)
  if (value === signedMinimum(call.type(0).bits)) undefinedBehaviour(`@${call.link.name} of ${value} overflows`)
  return value < 0n ? -value : value
}

export const MATH: Builtins = {
  ...Object.fromEntries(
    Object.entries(FUNCTIONS).flatMap(([name, run]) => ['', 'f', 'l'].map((ending) => [name + ending, run])),
  ),
  abs: absolute,
  labs: absolute,
  llabs: absolute,
}
