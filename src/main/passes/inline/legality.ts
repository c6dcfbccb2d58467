/** What keeps a call from being inlined soundly, by the call and the headers of the two functions. */
import type { Attribute, AttributeSet } from '../../ir/attributes'
import type { Body } from '../../ir/body'
import { layoutOf } from '../../ir/data-layout'
import { callHasAttribute } from '../../ir/effects'
import type { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import { Flag, Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import type { CalleeSummary } from './callee'

const FORBIDDING = ['noinline', 'optnone', 'returns_twice', 'naked', 'noduplicate', 'presplitcoroutine']
const SPECIAL_PARAMETERS = ['inalloca', 'preallocated', 'swifterror', 'swiftasync']

/** Attributes that change what a function's code means or how it is compiled. So does any string attribute, but these. */
const ENVIRONMENT =
  /^(sanitize_|nosanitize_|ssp|(strictfp|null_pointer_is_valid|safestack|shadowcallstack|speculative_load_hardening|noimplicitfloat|noredzone|noprofile|disable_sanitizer_instrumentation|vscale_range)$)/
const VECTOR_WIDTH = 'min-legal-vector-width'
const HARMLESS_STRINGS = [VECTOR_WIDTH, 'frame-pointer', 'tune-cpu', 'alloc-family', 'stack-protector-buffer-size']

export function callObstacle(body: Body, call: Value, callee: Global): string | null {
  const { module } = body
  const [made, declared] = [body.signature(call), callee.signature]
  const forbidding = FORBIDDING.find((name) => callHasAttribute(body, call, name))
  if (forbidding) return `it is marked ${forbidding}`
  if (isInterposable(module, callee)) return 'the linker may choose another definition of it'
  if (made.type !== declared?.type) return 'the call gives it another type'
  if (made.convention !== declared.convention) return 'the call uses another calling convention'
  if (declared.type.varArg) return 'it takes a variable number of arguments'
  if (callee.prefix || callee.prologue) return 'it has prefix or prologue data'
  if (body.has(call, Flag.MustTail)) return 'the call is musttail'
  if (made.bundles.length > 0) return 'the call has operand bundles'
  if (callee.collector !== body.global.collector) return 'it uses another garbage collector'
  for (const [index, set] of declared.paramAttributes.entries()) {
    const obstacle = parameterObstacle(body, body.operand(call, index), set, made.paramAttributes[index])
    if (obstacle) return obstacle
  }
  return environmentObstacle(module, body.global, callee)
}

/** What depends on the callee's code too. */
export function codeObstacle(body: Body, call: Value, callee: Global, summary: CalleeSummary): string | null {
  const mustProgress = (global: Global): boolean => attributesOf(body.module, global).has('mustprogress')
  if (summary.hasLoop && mustProgress(body.global) && !mustProgress(callee)) {
    return 'it may loop for ever, which its caller must not'
  }
  if (summary.handlesExceptions && callee.personality !== body.global.personality) return 'it has another personality'
  if (body.opcode(call) === Op.Invoke) {
    const pad = body.firstAfterPhis(unwindTarget(body, call))
    if (body.opcode(pad) !== Op.LandingPad) return 'the call unwinds to a funclet'
    if (summary.handlesExceptions && !callHasAttribute(body, call, 'nounwind'))
      return 'it and the call both handle exceptions'
  }
  return summary.obstacle
}

export const unwindTarget = (body: Body, invoke: Value): Value => body.operand(invoke, body.operandCount(invoke) - 2)

function parameterObstacle(body: Body, argument: Value, declared: AttributeSet, made: AttributeSet): string | null {
  const { attributes } = body.module
  const special = SPECIAL_PARAMETERS.find((name) => attributes.has(declared, name) || attributes.has(made, name))
  if (special) return `it has a ${special} parameter`
  const type = attributes.find(declared, 'byval')?.type
  if (type !== attributes.find(made, 'byval')?.type) return 'the call and the function disagree on byval'
  if (type === undefined) return null
  const layout = layoutOf(body.module)
  const isCopyable =
    type && layout.of(type)?.scalable === false && body.type(argument).addressSpace === layout.allocaAddressSpace
  return isCopyable ? null : 'a byval argument cannot be copied to the stack'
}

function isInterposable(module: Module, callee: Global): boolean {
  if (callee.hasInterposableLinkage) return true
  if (callee.hasLocalLinkage || callee.preemption === 'dso_local' || callee.visibility !== 'default') return false
  if (callee.linkage !== 'external') return false
  const { metadata, constants, atoms } = module
  return !!metadata.named
    .get(atoms.intern('llvm.module.flags'))
    ?.nodes.map((flag) => metadata.operands(flag))
    .some(([, key, value]) => metadata.text(key) === 'SemanticInterposition' && constants.integerOf(value) !== 0n)
}

function environmentObstacle(module: Module, caller: Global, callee: Global): string | null {
  const [outer, inner] = [attributesOf(module, caller), attributesOf(module, callee)]
  if (outer === inner) return null
  for (const [name, attribute] of [...outer, ...inner]) {
    const matters = attribute.name === '"' ? !HARMLESS_STRINGS.includes(name) : ENVIRONMENT.test(name)
    if (matters && outer.get(name) !== inner.get(name)) return `it differs from its caller in ${name}`
  }
  const [outerWidth, innerWidth] = [outer, inner].map((attributes) => {
    const width = attributes.get(VECTOR_WIDTH)?.strings[1]
    return width ? Number(module.atoms.text(width)) : Infinity
  })
  return innerWidth > outerWidth ? `it needs a larger ${VECTOR_WIDTH} than its caller` : null
}

const byName = new WeakMap<AttributeSet, Map<string, Attribute>>()

/** A function's attributes by name; a string attribute goes by its key. */
export function attributesOf({ atoms, attributes }: Module, global: Global): Map<string, Attribute> {
  const set = global.signature?.functionAttributes ?? attributes.none
  let named = byName.get(set)
  if (!named) {
    const list = attributes.expand(set)
    named = new Map(list.map((each) => [each.name === '"' ? atoms.text(each.strings[0]) : each.name, each]))
    byName.set(set, named)
  }
  return named
}
