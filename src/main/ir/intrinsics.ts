import type { Signature } from './attributes'
import type { Body } from './body'
import type { Global } from './global'
import type { Module } from './module'
import { Op, Trait } from './opcodes'
import type { Type } from './types'
import type { Value } from './value'

const names = new WeakMap<Global, string>()

/** The full name of the intrinsic that an instruction calls, such as `llvm.smax.i32`; empty for anything else. */
export function intrinsicName(body: Body, inst: Value): string {
  const callee = body.is(inst, Trait.Call) ? body.module.global(body.callee(inst)) : null
  if (!callee) return ''
  let name = names.get(callee)
  if (name === undefined) {
    const text = body.module.nameOf(callee)
    names.set(callee, (name = text.startsWith('llvm.') ? text : ''))
  }
  return name
}

export function isLifetimeMarker(body: Body, inst: Value): boolean {
  return body.opcode(inst) === Op.Call && intrinsicName(body, inst).startsWith('llvm.lifetime.')
}

export function isLifetimeStart(body: Body, inst: Value): boolean {
  return intrinsicName(body, inst).startsWith('llvm.lifetime.start')
}

/** The pointer that a lifetime marker names. It is the last argument: up to LLVM 21, a size comes before it. */
export function markedPointer(body: Body, marker: Value): Value {
  return body.operand(marker, body.signature(marker).paramAttributes.length - 1)
}

/** The signature of a function or a call that has no attributes. */
export function plainSignature({ attributes: { none } }: Module, type: Type): Signature {
  const paramAttributes = type.params.map(() => none)
  return { type, convention: '', functionAttributes: none, returnAttributes: none, paramAttributes, bundles: [] }
}

/** The intrinsic of that name, which is declared if it is new. LLVM supplies an intrinsic's attributes itself. */
export function declareIntrinsic(module: Module, name: string, type: Type): Global {
  const global = module.named(module.atoms.intern(name), module.types.pointerTo(type, module.programAddressSpace), 0)
  if (global.kind === 'missing') {
    global.kind = 'function'
    global.valueType = type
    global.signature = plainSignature(module, type)
    module.globals.push(global)
  }
  return global
}
