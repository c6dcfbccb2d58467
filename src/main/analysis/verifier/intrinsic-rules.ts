/** What intrinsics need beyond their signatures. A rule runs only on a call that matches its signature. */
import type { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import { isAlignment } from '../../ir/instruction'
import { intrinsicName } from '../../ir/intrinsics'
import { FLOAT_PREDICATES, Op } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { isLocal, isNode, type Value } from '../../ir/value'
import { checkScopeList } from './attachments'
import { bundleOperands } from './bundles'
import { byWord, type Checker, type Report } from './checker'
import { baseGlobal } from './constants'
import { INTRINSIC_SIGNATURES } from './intrinsic-table'
import { stripCasts } from './memory'
import { checkReturnFollows } from './tail-calls'
import { checkSized, holdsFloats, holdsIntegers, holdsPointers, isInteger, same, sameShape } from './types'

interface IntrinsicCall {
  check: Checker
  /** Reports an error, or a warning if LLVM versions that could read the module do not know this intrinsic. */
  report: Report
  body: Body
  call: Value
  callee: Global
  args: Value[]
  types: readonly Type[]
  result: Type
  /** The argument's value; NaN unless it is an integer constant. */
  number: (index: number) => number
}

export type Rule = (call: IntrinsicCall) => void

const within =
  (...limits: [index: number, low: number, high: number][]): Rule =>
  ({ report, callee, number }) => {
    for (const [index, low, high] of limits) {
      if (number(index) < low || number(index) > high) {
        report`argument ${index + 1} of ${callee} must be from ${low} to ${high}, not ${number(index)}`
      }
    }
  }

/** The forms of up to LLVM 21 take the alignment as an argument. */
const maskedAlignment =
  (index: number, mayBeZero: boolean): Rule =>
  ({ report, callee, args, number }) => {
    if (args.length === 4 && !isAlignment(number(index)) && !(mayBeZero && number(index) === 0)) {
      report`the alignment of ${callee} must be a power of two, not ${number(index)}`
    }
  }

const keepsShape: Rule = ({ report, callee, result, types }) => {
  if (!sameShape(result, types[0])) {
    report`${callee} must give as many elements as it takes, not ${result} for ${types[0]}`
  }
}

const needsCollector: Rule = ({ report, callee, body }) => {
  if (!body.global.collector) report`${callee} needs a gc on ${body.global}`
}

function matrixFits({ report, callee }: IntrinsicCall, type: Type, rows: number, columns: number): void {
  if (type.count !== rows * columns) {
    report`${callee} needs ${rows * columns} elements for ${rows} by ${columns}, not ${type}`
  } else if (!holdsIntegers(type) && !holdsFloats(type) && !holdsPointers(type)) {
    report`${type} is not a matrix of numbers`
  }
}

function sameElements({ report, callee }: IntrinsicCall, a: Type, b: Type): void {
  if (!same(a.scalar, b.scalar)) report`${callee} needs vectors of one element type, not ${a} and ${b}`
}

function subvector(call: IntrinsicCall, whole: Type, part: Type, index: number): void {
  sameElements(call, whole, part)
  if (index % part.count !== 0) call.report`the index must be a multiple of the length of ${part}, not ${index}`
  else if (whole.scalable === part.scalable && (index < 0 || index + part.count > whole.count)) {
    call.report`${part} at index ${index} does not fit in ${whole}`
  }
}

const fixedPoint =
  (signBits: number): Rule =>
  (call) =>
    within([2, 0, call.result.scalar.bits - signBits])(call)

const ROUNDING = /^round\.(dynamic|tonearest|tonearestaway|downward|upward|towardzero)$/

const constrained: Rule = (call) => {
  const { report, body, callee, args, types } = call
  const texts = args
    .filter((_, index) => types[index].kind === 'metadata')
    .map((arg) => body.module.metadata.text(arg) ?? '')
  const exceptions = texts.pop() ?? ''
  if (!/^fpexcept\.(ignore|maytrap|strict)$/.test(exceptions)) {
    report`the exception behaviour must be fpexcept.ignore, .maytrap or .strict, not "${exceptions}"`
  }
  if (body.module.nameOf(callee).includes('.fcmp')) {
    if (!FLOAT_PREDICATES.slice(1, -1).some((each) => each === texts[0])) {
      report`"${texts[0]}" is not a predicate of fcmp`
    }
  } else if (texts.length > 0 && !ROUNDING.test(texts[0])) report`"${texts[0]}" is not a rounding mode`
  keepsShape(call)
}

const deoptimizes: Rule = ({ report, body, call, callee }) => {
  if (body.opcode(call) !== Op.Call) report`${callee} can only be used with call`
  if (!bundleOperands(body, call, 'deopt')) report`${callee} needs a "deopt" bundle`
}

const isStatepoint = (body: Body, value: Value): boolean => intrinsicName(body, value).includes('.gc.statepoint')

/** The type of the function that a statepoint calls. */
function statepointTarget(check: Checker, body: Body, call: Value): Type | null {
  const set = body.signature(call).paramAttributes.at(2)
  const type =
    set && (check.attributes(set).get('elementtype')?.type ?? body.type(body.operand(call, 2)).subtypes.at(0))
  return type?.kind === 'function' ? type : null
}

const statepoint: Rule = (call) => {
  const { check, report, body, args, number } = call
  within([1, 0, Infinity], [3, 0, args.length - 7], [4, 0, 3])(call)
  const target = statepointTarget(check, body, call.call)
  if (!target) return report`the target of a statepoint needs elementtype with its function type`
  const { params } = target
  if (target.varArg ? number(3) < params.length : number(3) !== params.length) {
    return report`a statepoint of ${target} must pass ${params.length} arguments, not ${number(3)}`
  }
  params.forEach((param, index) => {
    const found = body.type(args.at(index + 5) ?? args[0])
    if (!same(found, param)) report`argument ${index + 1} of the statepoint's target must be ${param}, not ${found}`
  })
}

const followsStatepoint: Rule = ({ check, report, body, callee, args }) => {
  const opcode = body.opcode(args[0])
  if (opcode !== Op.None && opcode !== Op.LandingPad && !isStatepoint(body, args[0])) {
    report`${callee} needs the token of a statepoint, not ${check.name(args[0])}`
  }
}

const startsConvergence: Rule = ({ report, body, call, callee }) => {
  if (bundleOperands(body, call, 'convergencectrl')) report`${callee} cannot have a "convergencectrl" bundle`
}

const CONSTRAINED = Object.keys(INTRINSIC_SIGNATURES).filter((names) => names.includes('.constrained.'))

export const INTRINSIC_RULES = byWord<Rule>({
  [CONSTRAINED.join(' ')]: constrained,
  bswap: ({ report, result }) => {
    if (result.scalar.bits % 16 !== 0) report`llvm.bswap needs an even number of bytes, not ${result}`
  },
  'scmp ucmp': (call) => {
    keepsShape(call)
    if (call.result.scalar.bits < 2) call.report`${call.callee} needs a result of at least 2 bits`
  },
  'lround llround lrint llrint': keepsShape,
  'smul.fix sdiv.fix smul.fix.sat sdiv.fix.sat': fixedPoint(1),
  'umul.fix udiv.fix umul.fix.sat udiv.fix.sat': fixedPoint(0),
  'is.fpclass': within([1, 0, 1023]),
  'experimental.get.vector.length': within([1, 1, Infinity]),
  prefetch: within([1, 0, 1], [2, 0, 3]),
  ptrmask: ({ report, types }) => {
    if (!holdsPointers(types[0])) report`llvm.ptrmask needs a pointer or a vector of pointers, not ${types[0]}`
    else if (!sameShape(types[0], types[1])) {
      report`llvm.ptrmask needs a mask for each pointer, not ${types[1]} for ${types[0]}`
    }
  },
  'memcpy.element.unordered.atomic memmove.element.unordered.atomic memset.element.unordered.atomic': (call) => {
    const { check, report, body, types, number } = call
    if (!isAlignment(number(3))) return report`the element size must be a power of two, not ${number(3)}`
    body.signature(call.call).paramAttributes.forEach((set, index) => {
      const alignment = Number(check.attributes(set).get('align')?.args[0] ?? 0)
      if (types[index].kind === 'pointer' && alignment < number(3)) {
        report`argument ${index + 1} needs an align of at least ${number(3)}`
      }
    })
  },
  'experimental.memset.pattern': ({ check, types }) => checkSized(check, types[1], 'a pattern'),
  'threadlocal.address': ({ check, body, args }) => {
    const global = body.module.global(args[0])
    if (global?.kind !== 'missing' && !global?.threadLocal) {
      check.since(19)`llvm.threadlocal.address needs a thread_local global, not ${check.name(args[0])}`
    }
  },
  'experimental.noalias.scope.decl': ({ check, report, body, args }) => {
    if (body.module.metadata.kind(args[0]) === 'Missing') return
    if (isNode(args[0]) && body.module.metadata.operandCount(args[0]) === 1) check.once(checkScopeList, args[0])
    else report`expected a list of exactly one scope, not ${check.name(args[0])}`
  },
  localescape: ({ check, report, body, call, callee, args }) => {
    if (body.block(call) !== body.entry) return report`${callee} must be in the function's first block`
    const first = body.instructions(body.entry).find((inst) => intrinsicName(body, inst) === 'llvm.localescape')
    if (first !== call) report`a function can call ${callee} only once`
    const other = args.find((arg) => isLocal(arg) && body.opcode(stripCasts(body, arg)) !== Op.Alloca)
    if (other) report`${callee} needs allocas, not ${check.name(other)}`
  },
  localrecover: ({ check, report, body, args }) => {
    const target = baseGlobal(check, stripCasts(body, args[0]))
    if (!target?.hasBody && target?.kind !== 'missing') {
      report`llvm.localrecover needs a function of this module, not ${check.name(args[0])}`
    }
  },
  'gcread gcwrite': needsCollector,
  gcroot: (call) => {
    const { check, report, body, args } = call
    const slot = stripCasts(body, args[0])
    needsCollector(call)
    if (body.opcode(slot) !== Op.Alloca) report`llvm.gcroot needs an alloca, not ${check.name(args[0])}`
    else if (isLocal(args[1])) report`llvm.gcroot needs a constant description, not ${check.name(args[1])}`
    else if (body.elementType(slot).kind !== 'pointer' && body.module.constants.kind(args[1]) === 'null') {
      report`a root that is not a pointer needs a description`
    }
  },
  'lifetime.start lifetime.end': ({ check, report, body, callee, args }) => {
    if (args.length === 1 && body.opcode(args[0]) !== Op.Alloca && body.module.constants.kind(args[0]) !== 'poison') {
      report`${callee} needs an alloca, not ${check.name(args[0])}`
    }
  },
  'experimental.gc.statepoint': (call) => {
    needsCollector(call)
    statepoint(call)
  },
  'experimental.gc.result': (call) => {
    const { body, args, result } = call
    followsStatepoint(call)
    const expected = isStatepoint(body, args[0]) && statepointTarget(call.check, body, args[0])?.returnType
    if (expected && !same(result, expected)) {
      call.report`${call.callee} must give ${expected}, as the statepoint's target does`
    }
  },
  'experimental.gc.relocate': (call) => {
    const { body, args } = call
    followsStatepoint(call)
    const live = isStatepoint(body, args[0]) && bundleOperands(body, args[0], 'gc-live')
    if (live) within([1, 0, live.length - 1], [2, 0, live.length - 1])(call)
    if (!holdsPointers(call.result)) call.report`${call.callee} must give a pointer, not ${call.result}`
  },
  'experimental.guard': deoptimizes,
  'experimental.deoptimize': (call) => {
    deoptimizes(call)
    checkReturnFollows(call.check, call.body, call.call)
  },
  'experimental.convergence.anchor': startsConvergence,
  'experimental.convergence.entry': (call) => {
    startsConvergence(call)
    if (call.body.block(call.call) !== call.body.entry) {
      call.report`${call.callee} must be in the function's first block`
    }
  },
  'experimental.convergence.loop': ({ report, body, call, callee }) => {
    if (!bundleOperands(body, call, 'convergencectrl')) report`${callee} needs a "convergencectrl" bundle`
  },
  'call.preallocated.setup': ({ check, report, args, number }) => {
    if (Number.isNaN(number(0))) {
      report`the count of preallocated arguments must be a number, not ${check.name(args[0])}`
    }
  },
  'masked.load': maskedAlignment(1, false),
  'masked.store': maskedAlignment(2, false),
  'masked.gather': maskedAlignment(1, true),
  'masked.scatter': maskedAlignment(2, true),
  'vector.extract experimental.vector.extract': (call) => subvector(call, call.types[0], call.result, call.number(1)),
  'vector.insert experimental.vector.insert': (call) => subvector(call, call.result, call.types[1], call.number(2)),
  'experimental.vector.splice vector.splice': (call) => {
    if (!call.result.scalable) within([2, -call.result.count, call.result.count - 1])(call)
  },
  'stepvector experimental.stepvector': ({ report, callee, result }) => {
    if (!holdsIntegers(result) || result.scalar.bits < 8) {
      report`${callee} needs integers of 8 bits or more, not ${result}`
    }
  },
  'get.active.lane.mask': ({ report, callee, result }) => {
    if (!isInteger(result.scalar, 1)) report`${callee} must give a vector of i1, not ${result}`
  },
  'matrix.transpose': (call) => {
    sameElements(call, call.result, call.types[0])
    matrixFits(call, call.result, call.number(1), call.number(2))
  },
  'matrix.multiply': (call) => {
    sameElements(call, call.result, call.types[0])
    sameElements(call, call.result, call.types[1])
    matrixFits(call, call.result, call.number(2), call.number(4))
  },
  'matrix.column.major.load': (call) => matrixFits(call, call.result, call.number(3), call.number(4)),
  'matrix.column.major.store': (call) => matrixFits(call, call.types[0], call.number(4), call.number(5)),
})
