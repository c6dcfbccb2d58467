/** What an instruction may do besides giving its result. */
import type { AttributeSet } from './attributes'
import type { Body } from './body'
import { intrinsicName } from './intrinsics'
import type { Module } from './module'
import { Flag, Op, Trait } from './opcodes'
import { isDivision } from './semantics/integer'
import { isConstant, type Value } from './value'

export const enum Effect {
  None = 0,
  Reads = 1 << 0,
  /** Volatile accesses and those that order other accesses count as writes. */
  Writes = 1 << 1,
  Throws = 1 << 2,
  MayNotReturn = 1 << 3,

  Memory = Reads | Writes,
  /** What keeps an instruction whose result is unused. */
  Observable = Writes | Throws | MayNotReturn,
  All = Reads | Observable,
}

/** A set of `Effect`s. */
export type Effects = number

export function effectsOf(body: Body, inst: Value): Effects {
  switch (body.opcode(inst)) {
    case Op.Load:
      return isUnordered(body, inst) ? Effect.Reads : Effect.Memory
    case Op.Store:
      return isUnordered(body, inst) ? Effect.Writes : Effect.Memory | Effect.MayNotReturn
    case Op.Call:
    case Op.Invoke:
    case Op.CallBr:
      return effectsOfCall(body, inst)
    case Op.Fence:
    case Op.CmpXchg:
    case Op.AtomicRMW:
    case Op.VAArg:
    case Op.CatchPad:
    case Op.CatchRet:
      return Effect.Memory
    case Op.Resume:
    case Op.CleanupRet:
    case Op.CatchSwitch:
      return Effect.Throws
    case Op.Unreadable:
      return Effect.All
    default:
      return Effect.None
  }
}

/** Whether an instruction has no uses and does nothing else, so that it can be erased. Debug records never are. */
export function isTriviallyDead(body: Body, inst: Value): boolean {
  if (body.hasUses(inst) || !body.isInstruction(inst)) return false
  if (body.is(inst, Trait.Terminator | Trait.Pad | Trait.DebugRecord)) return false
  return (effectsOf(body, inst) & Effect.Observable) === 0 && !intrinsicName(body, inst).startsWith('llvm.dbg.')
}

/** Whether an instruction may run where it did not before: at worst, its result is poison. */
export function isSpeculatable(body: Body, inst: Value): boolean {
  if (!body.is(inst, Trait.Pure) || isDivision(body.opcode(inst))) return false
  return !body.operands(inst).some((operand) => constantMayTrap(body.module, operand))
}

/** Up to LLVM 14, a constant expression can divide by zero. */
export function constantMayTrap({ constants }: Module, value: Value): boolean {
  if (!isConstant(value) || !constants.constant(value)?.operands.length) return false
  const parts = new Set([value])
  for (const part of parts) {
    const constant = constants.constant(part)
    if (constant && isDivision(constant.opcode)) return true
    for (const operand of constant?.operands ?? []) parts.add(operand)
  }
  return false
}

/** Whether the call itself, or the function that it names, has a function attribute. */
export function callHasAttribute(body: Body, call: Value, name: string): boolean {
  const { module } = body
  const signatures = [body.signature(call), module.global(body.callee(call))?.signature]
  return signatures.some((signature) => signature && module.attributes.has(signature.functionAttributes, name))
}

function isUnordered(body: Body, access: Value): boolean {
  if (body.has(access, Flag.Volatile)) return false
  return !body.has(access, Flag.Atomic) || body.atomicity(access)?.ordering === 'unordered'
}

function effectsOfCall(body: Body, call: Value): Effects {
  const { module } = body
  const signature = body.signature(call)
  const callee = body.callee(call)
  const declared = module.global(callee)?.signature
  // A bundle may do what the callee does not.
  if (signature.bundles.length > 0) return Effect.All
  if (!declared && module.constants.constant(callee)?.assembly?.options.includes('sideeffect')) return Effect.All
  let effects = allowedBy(module, signature.functionAttributes)
  if (declared) effects &= allowedBy(module, declared.functionAttributes)
  if (effects & Effect.Reads) return effects
  // The caller reads what it passes by value, whatever the callee does.
  const params = [...signature.paramAttributes, ...(declared?.paramAttributes ?? [])]
  return params.some((param) => module.attributes.has(param, 'byval')) ? effects | Effect.Reads : effects
}

const RULED_OUT: Readonly<Record<string, Effects | undefined>> = {
  readnone: Effect.Memory,
  readonly: Effect.Writes,
  writeonly: Effect.Reads,
  nounwind: Effect.Throws,
  willreturn: Effect.MayNotReturn,
}

const allowed = new WeakMap<AttributeSet, Effects>()

function allowedBy(module: Module, attributes: AttributeSet): Effects {
  let effects = allowed.get(attributes)
  if (effects !== undefined) return effects
  effects = Effect.All
  for (const { name, args } of module.attributes.expand(attributes)) {
    effects &= ~(RULED_OUT[name] ?? Effect.None)
    if (name !== 'memory') continue
    if (!args.some((access) => access.includes('read'))) effects &= ~Effect.Reads
    if (!args.some((access) => access.includes('write'))) effects &= ~Effect.Writes
  }
  allowed.set(attributes, effects)
  return effects
}
