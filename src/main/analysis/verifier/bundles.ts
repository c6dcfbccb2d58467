import { counted } from '../../../shared/display/format'
import type { Body } from '../../ir/body'
import { ATTRIBUTES } from '../../ir/attributes'
import { intrinsicName } from '../../ir/intrinsics'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { byWord, type Checker } from './checker'
import { isInteger } from './types'

type OperandRule = [description: string, accepts: (body: Body, value: Value) => boolean]

const ANYTHING: OperandRule = ['a value', () => true]
const I32_NUMBER: OperandRule = [
  'an i32 number',
  (body, value) => isInteger(body.type(value), 32) && body.module.constants.kind(value) === 'integer',
]
const FUNCLET: OperandRule = [
  'a catchpad or a cleanuppad',
  (body, value) => [Op.CatchPad, Op.CleanupPad].includes(body.opcode(value)),
]
const resultOf = (prefix: string): OperandRule => [
  `a token from ${prefix}`,
  (body, value) => intrinsicName(body, value).startsWith(prefix),
]

/** The bundles that a call can have only one of: the version that knows each, and its operands if they are fixed. */
const BUNDLES = byWord<[number, OperandRule[]?]>({
  'deopt gc-transition gc-live clang.arc.attachedcall': [14],
  funclet: [14, [FUNCLET]],
  cfguardtarget: [14, [ANYTHING]],
  preallocated: [14, [resultOf('llvm.call.preallocated.setup')]],
  ptrauth: [15, [I32_NUMBER, ['an i64', (body, value) => isInteger(body.type(value), 64)]]],
  kcfi: [16, [I32_NUMBER]],
  convergencectrl: [17, [resultOf('llvm.experimental.convergence')]],
})

function bundlesOf(body: Body, call: Value): { tag: string; operands: Value[] }[] {
  const { bundles, paramAttributes } = body.signature(call)
  const operands = body.operands(call)
  let end = paramAttributes.length
  return bundles.map(({ tag, count }) => ({
    tag: body.module.atoms.text(tag),
    operands: operands.slice(end, (end += count)),
  }))
}

export function bundleOperands(body: Body, call: Value, tag: string): Value[] | undefined {
  if (body.signature(call).bundles.length === 0) return undefined
  return bundlesOf(body, call).find((bundle) => bundle.tag === tag)?.operands
}

export function checkBundles(check: Checker, body: Body, call: Value): void {
  const callee = intrinsicName(body, call)
  const seen = new Set<string>()
  for (const { tag, operands } of bundlesOf(body, call)) {
    if (callee === 'llvm.assume') checkAssumption(check, body, tag, operands)
    const bundle = BUNDLES.get(tag)
    if (!bundle) continue
    const [version, rules] = bundle
    const report = check.since(version)
    if (seen.has(tag)) report`a call can have only one "${tag}" bundle`
    seen.add(tag)
    if (rules && rules.length !== operands.length) {
      report`a "${tag}" bundle needs ${counted(rules.length, 'operand')}, not ${operands.length}`
      continue
    }
    rules?.forEach(([description, accepts], index) => {
      if (!accepts(body, operands[index])) {
        report`a "${tag}" bundle needs ${description}, not ${check.name(operands[index])}`
      }
    })
    if (tag === 'ptrauth' && body.module.constants.kind(body.callee(call)) === 'function') {
      report`a direct call cannot have a "ptrauth" bundle`
    }
    if (tag === 'clang.arc.attachedcall') checkAttachedCall(check, body, call, operands)
  }
}

function checkAttachedCall(check: Checker, body: Body, call: Value, operands: Value[]): void {
  const type = body.type(call)
  if (type.kind !== 'pointer' && type.kind !== 'void') {
    check.error`a call with a "clang.arc.attachedcall" bundle must return a pointer, not ${type}`
  }
  const target = operands.length === 1 ? body.module.global(operands[0]) : null
  if (
    !target ||
    !/^(llvm\.objc\.|objc_)(retain|claim|unsafeClaim)AutoreleasedReturnValue$/.test(body.module.nameOf(target))
  ) {
    check.error`a "clang.arc.attachedcall" bundle needs one function that retains or claims the result`
  }
}

function checkAssumption(check: Checker, body: Body, tag: string, operands: Value[]): void {
  const kinds = operands.map((operand) => body.type(operand).kind).join(', ')
  const form = ATTRIBUTES.get(tag)?.form
  const expect = (pattern: RegExp, description: string): void => {
    if (!pattern.test(kinds)) check.error`the assumption "${tag}" needs ${description}, not (${kinds})`
  }
  if (tag === 'ignore') return
  if (tag === 'separate_storage') expect(/^pointer, pointer$/, 'two pointers')
  else if (!form) check.error`an assumption must be named after an attribute, unlike "${tag}"`
  else if (tag === 'align') expect(/^pointer(, integer){1,2}$/, 'a pointer, an alignment and perhaps an offset')
  else if (form === 'integers') expect(/^\w+, integer$/, 'a value and an integer')
  else if (form === 'flag') expect(/^\w*$/, 'at most one operand')
}
