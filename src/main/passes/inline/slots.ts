/** The stack slots that an inlining adds to the caller. */
import type { Body } from '../../ir/body'
import { layoutOf } from '../../ir/data-layout'
import type { Editor, Place } from '../../ir/editor'
import { declareIntrinsic, isLifetimeMarker, plainSignature } from '../../ir/intrinsics'
import type { Module } from '../../ir/module'
import { Op } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'

/** Whether lifetime markers name a slot, directly or through one cast or GEP. */
export function hasLifetimeMarkers(body: Body, slot: Value): boolean {
  const isMarked = (pointer: Value): boolean => body.users(pointer).some((user) => isLifetimeMarker(body, user))
  const isAlias = (user: Value): boolean => body.opcode(user) === Op.BitCast || body.opcode(user) === Op.GetElementPtr
  return isMarked(slot) || body.users(slot).some((user) => isAlias(user) && isMarked(user))
}

/** With markers, each run of the copied code finds the slot fresh, as each call did, and slots can share their space. */
export function markLifetime(edit: Editor, place: Place, slot: Value, end: 'start' | 'end'): void {
  const { module } = edit
  const pointer = asBytes(edit, place, slot)
  const suffix = mangled(module, edit.body.type(pointer))
  // From LLVM 22 a marker has no size. It still reads the old form, which serves unless the module has the new one.
  const declared = ['start', 'end'].map((each) => module.findGlobal(`llvm.lifetime.${each}.${suffix}`))
  const hasSize = !declared.some((global) => global?.kind === 'function' && global.valueType.params.length === 1)
  const size = hasSize ? [module.constants.integer(module.types.i64, -1)] : []
  callIntrinsic(edit, place, `llvm.lifetime.${end}.${suffix}`, [...size, pointer])
}

/** Copies the bytes of a `byval` argument, padding and all. */
export function copyBytes(edit: Editor, place: Place, to: Value, from: Value, type: Type): void {
  const { module } = edit
  const { constants, types } = module
  const pointers = [asBytes(edit, place, to), asBytes(edit, place, from)]
  const suffix = mangled(module, edit.body.type(pointers[0]))
  const size = constants.integer(types.i64, layoutOf(module).of(type)?.size ?? 0)
  callIntrinsic(edit, place, `llvm.memcpy.${suffix}.${suffix}.i64`, [...pointers, size, constants.zero(types.i1)])
}

function asBytes(edit: Editor, place: Place, pointer: Value): Value {
  const { types } = edit.module
  const type = types.pointerTo(types.i8, edit.body.type(pointer).addressSpace)
  return type === edit.body.type(pointer)
    ? pointer
    : edit.insert(place, { opcode: Op.BitCast, type, operands: [pointer] })
}

const mangled = ({ types }: Module, bytes: Type): string => `p${bytes.addressSpace}${types.typedPointers ? 'i8' : ''}`

function callIntrinsic(edit: Editor, place: Place, name: string, args: readonly Value[]): void {
  const { module, body } = edit
  const type = module.types.function(
    module.types.void,
    args.map((argument) => body.type(argument)),
  )
  const operands = [...args, declareIntrinsic(module, name, type).value]
  edit.insert(place, { opcode: Op.Call, type: module.types.void, operands, detail: plainSignature(module, type) })
}
