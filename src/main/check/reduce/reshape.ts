import type { Signature } from '../../ir/attributes'
import { Body } from '../../ir/body'
import { Editor } from '../../ir/editor'
import { Op } from '../../ir/opcodes'
import { isLocal, type Value } from '../../ir/value'

/**
 * Gives a function another list of arguments, by copying its body: a body's arguments are its first rows. Those that
 * are left out must have no real uses. Calls to it are not changed.
 */
export function reshape(old: Body, parameters: readonly Value[], nameOf = ownName): void {
  const { module, global } = old
  const body = new Body(module, global, parameters.length)
  const edit = new Editor(body)
  const copies = new Map<Value, Value>()
  for (const parameter of parameters) {
    const name = nameOf(old, parameter)
    copies.set(parameter, body.rows.add(Op.Argument, old.type(parameter).id, name ? module.atoms.intern(name) : 0, 0))
  }
  for (const block of old.blocks()) {
    const place = edit.insertBlock(0, nameOf(old, block))
    copies.set(block, place)
    for (const inst of old.instructions(block)) {
      const operands = old.operands(inst).map(() => 0)
      copies.set(inst, edit.insert(place, { ...old.describe(inst), operands }, nameOf(old, inst)))
    }
  }
  const plain = (value: Value): Value =>
    isLocal(value) ? (copies.get(value) ?? module.constants.poison(old.type(value))) : value
  const copyOf = (value: Value): Value =>
    old.isMetadataWrapper(value)
      ? edit.wrapAsMetadata(old.opcode(value) as Op.ValueAsMetadata, old.operands(value).map(plain))
      : plain(value)
  for (const inst of old.instructions()) {
    for (const [position, operand] of old.operands(inst).entries())
      edit.setOperand(plain(inst), position, copyOf(operand))
  }

  const signature = global.signature as Signature
  const { returnType, varArg } = global.valueType
  const types = parameters.map((parameter) => old.type(parameter))
  const type = (global.valueType = module.types.function(returnType, types, varArg))
  const paramAttributes = parameters.map((each) => signature.paramAttributes.at(each - 1) ?? module.attributes.none)
  global.signature = { ...signature, type, paramAttributes }
  global.setBody(body)
}

const ownName = (body: Body, local: Value): string =>
  body.name(local) > 0 ? body.module.atoms.text(body.name(local)) : ''
