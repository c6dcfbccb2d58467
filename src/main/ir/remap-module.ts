import type { Body } from './body'
import type { Editor } from './editor'
import type { Global } from './global'
import type { Instruction } from './instruction'
import type { RewriteNote } from './journal'
import type { ModuleEditor } from './module-editor'
import { GLOBAL_OPERANDS } from './module-uses'
import { NodeEditor } from './node-editor'
import { Flag, hasElementType, Op, Trait } from './opcodes'
import type { TypeMapper } from './type-mapper'
import { isLocal, type Value } from './value'
import { ValueMapper } from './value-mapper'

export interface Remapping {
  /** From globals and constants to what replaces them. */
  values: ReadonlyMap<Value, Value>
  types?: TypeMapper
  /** The body of the locals among the replacements. Outside it, only metadata may name what they replace. */
  home?: Body
  /** Begins the rewrite of each function that changes. */
  note: RewriteNote
}

/** Replaces values and types in place, all through the module: in globals, constants, metadata and bodies. */
export function remapModule(edit: ModuleEditor, { values, types, home, note }: Remapping): void {
  const { module } = edit
  const mapper = new ValueMapper(module, { types, noModuleLevelChanges: true })
  for (const [value, replacement] of values) mapper.set(value, replacement)

  const nodes = new NodeEditor(module.metadata, edit)
  nodes.replaceConstants((constant) => mapper.value(constant))
  for (const node of nodes.replaced()) mapper.set(node, nodes.survivor(node))
  for (const named of module.metadata.named.values()) {
    const survivors = named.nodes.map((node) => nodes.survivor(node))
    if (survivors.some((node, index) => node !== named.nodes[index])) edit.assign(named, { nodes: survivors })
  }

  for (const global of module.globals) {
    const changes = headerChanges(global, mapper)
    if (Object.keys(changes).length > 0) edit.assign(global, changes)
    if (!global.hasBody) continue
    let editor: Editor | undefined
    remapBody(global.body, mapper, global.body === home, () => {
      if (!editor) (editor = edit.function(global)).rewrite(note)
      return editor
    })
  }
}

function headerChanges(global: Global, mapper: ValueMapper): Partial<Global> {
  const mapped: Partial<Global> = {
    type: mapper.type(global.type),
    valueType: mapper.type(global.valueType),
    signature: global.signature && mapper.signature(global.signature),
    attachments: mapper.attachments(global.attachments),
  }
  for (const part of GLOBAL_OPERANDS) mapped[part] = mapper.value(global[part])
  return Object.fromEntries(Object.entries(mapped).filter(([key, value]) => global[key as keyof Global] !== value))
}

function remapBody(body: Body, mapper: ValueMapper, isHome: boolean, editor: () => Editor): void {
  for (let local = 1; local < body.idLimit; local++) {
    const opcode = body.opcode(local)
    if (opcode === Op.None || opcode === Op.Block) continue
    for (let position = 0, count = body.operandCount(local); position < count; position++) {
      const operand = body.operand(local, position)
      if (isLocal(operand)) continue
      const mapped = mapper.value(operand)
      if (mapped === operand) continue
      const isOutOfReach = !mapped || (isLocal(mapped) && !isHome)
      editor().setOperand(local, position, isOutOfReach ? body.module.constants.poison(body.type(operand)) : mapped)
    }
    const type = mapper.type(body.type(local))
    if (type !== body.type(local)) editor().setType(local, type)
    const changes = body.isInstruction(local) ? detailChanges(body, local, mapper) : null
    if (changes) editor().update(local, changes)
  }
}

/** What changes in an instruction besides its type and operands; null if nothing does. */
function detailChanges(body: Body, inst: Value, mapper: ValueMapper): Partial<Instruction> | null {
  const opcode = body.opcode(inst)
  const location = mapper.value(body.location(inst))
  const attachments = mapper.attachments(body.attachments(inst))
  if (hasElementType(opcode)) {
    const elementType = mapper.type(body.elementType(inst))
    if (elementType !== body.elementType(inst)) return { location, attachments, elementType }
  } else if (body.is(inst, Trait.Call) || body.has(inst, Flag.Intrinsic)) {
    const detail = mapper.signature(body.signature(inst))
    if (detail !== body.signature(inst)) return { location, attachments, detail }
  }
  return location === body.location(inst) && attachments === body.attachments(inst) ? null : { location, attachments }
}
