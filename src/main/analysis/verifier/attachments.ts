/** Metadata that is attached to instructions and globals, apart from `!dbg` on instructions. */
import { counted } from '../../../shared/display/format'
import type { Atom } from '../../ir/atoms'
import type { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import { isAlignment } from '../../ir/instruction'
import { intrinsicName } from '../../ir/intrinsics'
import { Op, OPCODES, Trait } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { indexOf, isNode, type Value } from '../../ir/value'
import { byWord, type Checker } from './checker'
import { checkDebugAttachments } from './debug-uses'
import { integerIn, isString, isUnread, itemsOf, stringIn } from './nodes'
import { checkAccessTag } from './tbaa'
import { holdsFloats, isInteger } from './types'

interface AttachmentRule {
  /** The instructions that can have it, if not all. */
  on?: readonly Op[]
  /** The version that began to check it, if after the oldest. */
  since?: number
  /** What the node must be wherever it is. */
  node?: (check: Checker, node: Value) => void
  use?: (check: Checker, node: Value, body: Body, inst: Value) => void
}

const CALLS = [Op.Call, Op.Invoke, Op.CallBr]

const RULES = byWord<AttachmentRule>({
  range: {
    on: [Op.Load, Op.Call, Op.Invoke],
    use: (check, node, body, inst) => checkRanges(check, node, body.type(inst).scalar),
  },
  nonnull: { on: [Op.Load], use: checkPointerResult },
  align: { on: [Op.Load], use: checkPointerResult, node: checkAlignment },
  'dereferenceable dereferenceable_or_null': {
    on: [Op.Load, Op.IntToPtr],
    use: checkPointerResult,
    node: checkByteCount,
  },
  'invariant.group': { on: [Op.Load, Op.Store] },
  fpmath: { use: checkAccuracy },
  tbaa: { on: [Op.Load, Op.Store, Op.VAArg, Op.AtomicRMW, Op.CmpXchg, Op.Call], node: checkAccessTag },
  'alias.scope noalias': { node: checkScopeList },
  prof: { use: checkProfile },
  annotation: { node: checkAnnotation },
  'llvm.loop': {},
  DIAssignID: { use: checkAssignmentId },
  'memprof callsite': { on: CALLS, since: 15 },
  'noalias.addrspace': { on: [Op.Load, Op.Store, Op.AtomicRMW, Op.CmpXchg, Op.Call], since: 20 },
  nofree: { on: [Op.IntToPtr], since: 22 },
  captures: { on: [Op.Store], since: 22 },
})

const ANY_OTHER: AttachmentRule = { node: checkNoLocations }

const ruleFor = ({ module }: Checker, kind: Atom): AttachmentRule => RULES.get(module.atoms.text(kind)) ?? ANY_OTHER

export function checkInstructionAttachments(check: Checker, body: Body, inst: Value): void {
  const attachments = body.module.metadata.attachments(body.attachments(inst))
  for (let index = 0; index < attachments.length; index++) {
    const { kind, node } = attachments[index]
    const isKnown = check.accessAttachments.get(indexOf(node)) === kind && isAccess(body.opcode(inst))
    if (!isKnown && !isUnread(check, node)) checkAttachment(check, body, inst, kind, node)
  }
}

const isAccess = (opcode: Op): boolean => opcode === Op.Load || opcode === Op.Store

function checkAttachment(check: Checker, body: Body, inst: Value, kind: Atom, node: Value): void {
  const rule = check.fact(ruleFor, kind)
  if (rule.on && !rule.on.includes(body.opcode(inst))) {
    const names = rule.on.map((opcode) => OPCODES[opcode].name).join(', ')
    return check.since(
      rule.since ?? 0,
    )`!${body.module.atoms.text(kind)} cannot be on ${OPCODES[body.opcode(inst)].name}, only on ${names}`
  }
  const before = check.count
  if (rule.node) check.once(rule.node, node)
  if (rule.use) rule.use(check, node, body, inst)
  else if (check.count === before && (!rule.on || rule.on.filter(isAccess).length === 2)) {
    check.accessAttachments.set(indexOf(node), kind)
  }
}

export function checkGlobalAttachments(check: Checker, global: Global): void {
  const { atoms, metadata } = check.module
  const attachments = metadata.attachments(global.attachments).filter(({ node }) => !isUnread(check, node))
  const named = (name: string): Value[] =>
    attachments.filter(({ kind }) => atoms.text(kind) === name).map(({ node }) => node)
  checkDebugAttachments(check, global, named('dbg'))
  for (const node of named('associated')) {
    const [target, ...others] = itemsOf(check, node)
    if (!target || others.length > 0 || check.module.typeOf(target).kind !== 'pointer' || target === global.value) {
      check.since(17)`!associated needs one pointer to another global`
    }
  }
  const profiles = global.kind === 'function' ? named('prof') : []
  if (profiles.length > 0 && !global.hasBody) return check.error`a declaration cannot have !prof`
  if (profiles.length > 1) check.error`a function can have only one !prof`
  for (const [name, count] of profiles.map((node) => itemsOf(check, node))) {
    if (stringIn(check, name) === 'unknown') continue
    if (
      !/^(synthetic_)?function_entry_count$/.test(stringIn(check, name) ?? '') ||
      !check.module.constants.kind(count ?? 0)
    ) {
      check.error`the !prof of a function needs "function_entry_count" and then a count`
    }
  }
}

function checkNoLocations(check: Checker, node: Value): void {
  const { metadata } = check.module
  const location =
    metadata.kind(node) === 'Tuple' && itemsOf(check, node).find((item) => metadata.kind(item) === 'DILocation')
  if (location) check.error`only !dbg and !llvm.loop can hold a location such as ${check.name(location)}`
}

function checkAssignmentId(check: Checker, _: Value, body: Body, inst: Value): void {
  if (![Op.Alloca, Op.Store].includes(body.opcode(inst)) && !intrinsicName(body, inst)) {
    check.warning`!DIAssignID can only be on an alloca, a store or an intrinsic that writes memory`
  }
}

function checkPointerResult(check: Checker, node: Value, body: Body, inst: Value): void {
  if (body.type(inst).kind !== 'pointer') check.error`${check.name(node)} describes a pointer, not ${body.type(inst)}`
}

function checkByteCount(check: Checker, node: Value): void {
  const items = itemsOf(check, node)
  if (items.length !== 1 || integerIn(check, items[0]) === null || !isInteger(check.module.typeOf(items[0]), 64)) {
    check.error`${check.name(node)} must hold one i64`
  }
}

function checkAlignment(check: Checker, node: Value): void {
  checkByteCount(check, node)
  const bytes = integerIn(check, itemsOf(check, node)[0]) ?? 1n
  if (!isAlignment(Number(bytes))) check.error`an alignment must be a power of two up to 4294967296, not ${bytes}`
}

function checkAccuracy(check: Checker, node: Value, body: Body, inst: Value): void {
  if (!holdsFloats(body.type(inst)) && body.type(inst).kind !== 'struct') {
    return check.error`!fpmath needs a floating-point result, not ${body.type(inst)}`
  }
  const items = itemsOf(check, node)
  const accuracy = items.length === 1 ? check.module.constants.constant(items[0]) : null
  if (
    accuracy?.kind !== 'float' ||
    accuracy.type.kind !== 'float' ||
    accuracy.integer === 0n ||
    accuracy.integer >= 0x7f800000n
  ) {
    check.error`!fpmath needs one positive, finite float`
  }
}

/** Pairs of bounds, in rising order, which neither overlap nor touch. */
function checkRanges(check: Checker, node: Value, type: Type): void {
  const items = itemsOf(check, node)
  if (items.length === 0 || items.length % 2 !== 0) {
    return check.error`!range needs pairs of bounds, not ${counted(items.length, 'operand')}`
  }
  const wrong = items.find((item) => integerIn(check, item) === null || check.module.typeOf(item) !== type)
  if (wrong) return check.error`the bounds of this !range must be integers of type ${type}, unlike ${check.name(wrong)}`
  const bounds = items.map((item) => integerIn(check, item) ?? 0n)
  const distance = (from: bigint, to: bigint): bigint => BigInt.asUintN(type.bits, to - from)
  const meet = (a: number, b: number): boolean => distance(bounds[a], bounds[b]) <= distance(bounds[a], bounds[a + 1])
  for (let at = 0; at < bounds.length; at += 2) {
    const before = (at || bounds.length) - 2
    if (bounds[at] === bounds[at + 1]) {
      return check.error`the range from ${bounds[at]} to ${bounds[at]} is empty or full`
    }
    if (at > 0 && bounds[at] <= bounds[before]) return check.error`the ranges of ${check.name(node)} must rise`
    if (before !== at && (meet(before, at) || meet(at, before))) {
      return check.error`the ranges of ${check.name(node)} must neither overlap nor touch`
    }
  }
}

function checkProfile(check: Checker, node: Value, body: Body, inst: Value): void {
  const items = itemsOf(check, node)
  const name = stringIn(check, items[0])
  if (name === null || (items.length < 2 && name !== 'unknown')) return check.error`!prof needs a name and then values`
  if (name !== 'branch_weights') return
  const weights = items.slice(stringIn(check, items[1]) === 'expected' ? 2 : 1)
  const opcode = body.opcode(inst)
  const edges = body.is(inst, Trait.Terminator) ? body.successors(body.block(inst)).length : 0
  const expected = opcode === Op.Select ? 2 : opcode === Op.Call ? 1 : edges
  if (expected === 0) return check.error`${OPCODES[opcode].name} cannot have branch weights`
  if (weights.length !== expected && !(opcode === Op.Invoke && weights.length === 1)) {
    check.error`this ${OPCODES[opcode].name} needs ${counted(expected, 'branch weight')}, not ${weights.length}`
  }
  const wrong = weights.find((weight) => integerIn(check, weight) === null)
  if (wrong) check.error`a branch weight must be an integer, not ${check.name(wrong)}`
}

function checkAnnotation(check: Checker, node: Value): void {
  const items = itemsOf(check, node)
  const isText = (item: Value): boolean => isString(item) || (isNode(item) && itemsOf(check, item).every(isString))
  if (items.length === 0 || !items.every(isText)) {
    check.error`!annotation needs one or more strings, or lists of strings`
  }
}

export function checkScopeList(check: Checker, list: Value): void {
  /** A scope or a domain starts with itself or a name, and can end with a description. */
  const isEntity = (node: Value, length: number): boolean => {
    const items = itemsOf(check, node)
    const described = items.length === length + 1 && isString(items[length])
    return (items.length === length || described) && (items[0] === node || isString(items[0]))
  }
  for (const scope of itemsOf(check, list)) {
    const domain = itemsOf(check, scope)[1]
    if (isUnread(check, scope)) continue
    if (!isEntity(scope, 2)) {
      check.error`an alias scope needs itself or a name, a domain and perhaps a description, unlike ${check.name(scope)}`
    } else if (!isEntity(domain, 1) && !isUnread(check, domain)) {
      check.error`an alias domain needs itself or a name, and perhaps a description, unlike ${check.name(domain)}`
    }
  }
}
