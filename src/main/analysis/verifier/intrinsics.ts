/** Matches the calls of intrinsics against their signatures. */
import { counted } from '../../../shared/display/format'
import type { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import { Op } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import { byWord, words, type Checker, type Report } from './checker'
import { OLDEST_VERSION } from './dialect'
import { INTRINSIC_RULES, type Rule } from './intrinsic-rules'
import { INTRINSIC_SIGNATURES } from './intrinsic-table'
import { holdsFloats, holdsIntegers, holdsPointers, isInteger, isUnknown, same, sameShape } from './types'

interface Intrinsic {
  name: string
  version: number
  forms: string[][]
  rule: Rule | undefined
}

const SIGNATURES = byWord(INTRINSIC_SIGNATURES)

/** Where the suffixes that spell overloaded types begin. */
const SUFFIXES = /\.([ipfav]\d|bf16|ppcf128|nxv\d|s_|sl_|isVoid).*/

const INVOKABLE = /^(donothing|experimental\.(gc\.statepoint|guard|deoptimize)|call\.preallocated\.setup)$/

const CLASSES = byWord<[string, (type: Type) => boolean]>({
  'I J': ['an integer or a vector of integers', holdsIntegers],
  'F G': ['floating-point', holdsFloats],
  P: ['a pointer or a vector of pointers', holdsPointers],
  'V W vector': ['a vector', (type) => type.kind === 'vector'],
  'T any': ['any type', () => true],
  int: ['an integer', (type) => type.kind === 'integer'],
  ptr: ['a pointer', (type) => type.kind === 'pointer'],
})

export function isIntrinsic({ module }: Checker, global: Global): boolean {
  return global.kind !== 'variable' && global.kind !== 'alias' && module.nameOf(global).startsWith('llvm.')
}

function lookUp({ module }: Checker, global: Global): Intrinsic | null {
  const name = module.nameOf(global).slice('llvm.'.length).replace(SUFFIXES, '')
  const [, version, forms] = /^(?:@(\d+) )?(.*)/.exec(SIGNATURES.get(name) ?? '') ?? []
  return forms
    ? {
        name,
        version: Number(version || OLDEST_VERSION),
        forms: forms.split('|').map(words),
        rule: INTRINSIC_RULES.get(name),
      }
    : null
}

export function checkImmediate(check: Checker, argument: Value, index: number): void {
  const kind = check.module.constants.kind(argument)
  if (kind !== 'integer' && kind !== 'float') {
    check.error`argument ${index + 1} must be a number, not ${check.name(argument)}`
  }
}

/** A function type that matches one of an intrinsic's signatures. */
interface Match {
  report: Report
  params: readonly Type[]
  /** The positions of the arguments that must be numbers. */
  immediates: number[]
}

const matchesOf = (): Map<Type, Match> => new Map()

export function checkIntrinsicCall(check: Checker, body: Body, call: Value, callee: Global): void {
  const { type, paramAttributes } = body.signature(call)
  const intrinsic = check.fact(lookUp, callee)
  if (!callee.implicit && callee.kind === 'function' && !same(type, callee.valueType)) {
    return check.since(
      intrinsic?.version ?? 15,
    )`${callee} is declared as ${callee.valueType}, and cannot be called as ${type}`
  }
  if (!intrinsic) return checkDeclaredImmediates(check, body, call, callee)
  const match = check.fact(matchesOf, callee).get(type) ?? findMatch(check, intrinsic, callee, type)
  if (!match) return
  const { report, params, immediates } = match
  const before = check.count
  for (const index of immediates) checkImmediate(check, body.operand(call, index), index)
  if (body.opcode(call) !== Op.Call && !INVOKABLE.test(intrinsic.name)) report`${callee} can only be used with call`
  if (!intrinsic.rule || check.count > before) return
  const args = body.operands(call)
  args.length = paramAttributes.length
  const number = (index: number): number => Number(body.module.constants.integerOf(args[index]) ?? NaN)
  intrinsic.rule({ check, report, body, call, callee, args, types: params, result: type.returnType, number })
}

/** Reports why, if there is none. */
function findMatch(check: Checker, intrinsic: Intrinsic, callee: Global, type: Type): Match | null {
  const report = check.since(intrinsic.version)
  const before = check.count
  const form = intrinsic.forms.find((each) => each.length === type.subtypes.length + Number(type.varArg))
  if (form && (form.at(-1) === '...') === type.varArg) matchForm(check, intrinsic, callee, form, type)
  else {
    const [newest] = intrinsic.forms
    const more = newest.at(-1) === '...'
    report`${callee} takes ${counted(newest.length - (more ? 2 : 1), 'parameter')}${more ? ' and then ...' : ''}, unlike ${type}`
  }
  if (!form || check.count > before) return null
  const immediates = form.flatMap((pattern, position) => (pattern.endsWith('!') ? position - 1 : []))
  const match = { report, params: type.params, immediates }
  check.fact(matchesOf, callee).set(type, match)
  return match
}

/** For an intrinsic that the table lacks, its declaration says which arguments must be numbers. */
function checkDeclaredImmediates(check: Checker, body: Body, call: Value, callee: Global): void {
  if (callee.implicit) return
  callee.signature?.paramAttributes.forEach((set, index) => {
    const attributes = check.attributes(set)
    if (attributes.has('immarg') && index < body.operandCount(call) - 1) {
      checkImmediate(check, body.operand(call, index), index)
    }
  })
}

function matchForm(check: Checker, intrinsic: Intrinsic, callee: Global, form: string[], type: Type): void {
  const patterns = form.map((pattern) => pattern.replace('!', ''))
  type.subtypes.forEach((found, position) => {
    const [head, part] = patterns[position].split('.')
    const bound = /^[A-Z]$/.test(head) ? type.subtypes[patterns.indexOf(head)] : found
    const need = isUnknown(found) ? null : unmetNeed(check, head, part, bound, found)
    const role = position === 0 ? 'the result' : `parameter ${position}`
    if (need) check.since(intrinsic.version)`${role} of ${callee} must be ${need}, not ${found}`
  })
}

/** What `found` would have to be, or null if it matches. `bound` is the type that the pattern's letter stands for. */
function unmetNeed(
  check: Checker,
  head: string,
  part: string | undefined,
  bound: Type,
  found: Type,
): Type | string | null {
  const { types } = check.module
  const mask = types.shapedLike(bound, types.i1)
  const exactly = (expected: Type): Type | null => (same(expected, found) ? null : expected)
  if (part === 'element') return bound.kind === 'vector' ? exactly(bound.element) : 'the element of a vector parameter'
  if (part === 'mask') return exactly(mask)
  if (part === 'pointers') return holdsPointers(found) && sameShape(found, bound) ? null : 'a pointer for each element'
  if (part === 'overflow') {
    const matches =
      found.kind === 'struct' &&
      found.subtypes.length === 2 &&
      found.subtypes[0] === bound &&
      found.subtypes[1] === mask
    return matches ? null : types.struct([bound, mask])
  }
  const rule = CLASSES.get(head)
  if (rule) return exactly(bound) ?? (rule[1](found) ? null : rule[0])
  return found.kind === head || isInteger(found, Number(head.slice(1))) ? null : head
}

export const isKnownIntrinsic = (check: Checker, global: Global): boolean => check.fact(lookUp, global) !== null
