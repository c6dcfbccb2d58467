import type { Target } from '../../../shared/api'
import { paddingOf } from '../../../shared/display/byte-map'
import { clip } from '../../../shared/display/fit-text'
import type { Inspection } from '../../../shared/model/inspection'
import { Analyses } from '../../analysis/analyses'
import { slotPointers } from '../../analysis/stack-slots'
import { verifyFunction } from '../../analysis/verifier'
import type { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import { INLINE, type Attachment } from '../../ir/metadata'
import { GLOBAL_OPERANDS, usersOfType, usesOfGlobal } from '../../ir/module-uses'
import { hasElementType, Op, Trait } from '../../ir/opcodes'
import { findStructs, type PathStep } from '../../ir/type-finder'
import type { Type } from '../../ir/types'
import { isNode, Tag, tagged, type Value } from '../../ir/value'
import { isOptnone } from '../../passes/driver'
import { PASSES } from '../../passes/table'
import { demangle } from '../demangle'
import type { View } from '../view'
import { allocationOf, attributeText, facts, groupDefinition, isGroup, signatureFacts, sizeOf, sourceOf } from './facts'
import { gepBreakdown, structMap } from './layouts'
import { findSubject, Namer } from './subject'

const MAX_LISTED = 200
const MAX_TEXT = 4000

type Parts = Pick<Inspection, 'kind' | 'title' | 'text'> & Partial<Inspection>
type Uses = Pick<Inspection, 'uses' | 'useCount'>

export function inspect(view: View, target: Target): Inspection | null {
  if (isGroup(target)) return inspectGroup(new Namer(view), target)
  // A global or a type is used all over the module; a local or a node needs only this function.
  const scope = typeof target === 'number' || target.startsWith('!') ? view : view.whole()
  const subject = findSubject(scope, target)
  if (!subject) return null
  const namer = new Namer(scope)
  let parts: Parts
  if (subject.kind === 'local') parts = inspectLocal(namer, subject.local)
  else if (subject.kind === 'global') parts = inspectGlobal(namer, subject.global)
  else if (subject.kind === 'type') parts = inspectType(namer, subject.type)
  else parts = inspectNode(namer, subject.node)
  return complete(parts)
}

function inspectGroup(namer: Namer, title: string): Inspection | null {
  const text = groupDefinition(namer.view.module, namer, title)
  return text === null ? null : complete({ kind: 'attributes', title, text })
}

function complete(parts: Parts): Inspection {
  const blank = { facts: [], operands: [], uses: [], useCount: 0, attachments: [], whyNot: [], reachedBy: [] }
  return { ...blank, layout: null, gep: null, ...parts, text: bounded(parts.text) }
}

const bounded = (text: string): string => clip(text, MAX_TEXT)

function listUses<Use>(uses: readonly Use[], describe: (use: Use) => Inspection['uses'][number]): Uses {
  return { uses: uses.slice(0, MAX_LISTED).map(describe), useCount: uses.length }
}

/** A use outside any function. */
const outside = (text: string, position = 0): Inspection['uses'][number] => ({
  user: { id: 0, text },
  position,
  function: null,
})

function instructionUse(namer: Namer, body: Body, inst: Value, position: number): Inspection['uses'][number] {
  return {
    user: namer.ref(inst, body),
    position,
    function: body === namer.view.body ? null : namer.view.functionNamed(body.module.nameOf(body.global)),
  }
}

function listAttachments(namer: Namer, attachments: readonly Attachment[]): Inspection['attachments'] {
  const { atoms } = namer.view.module
  return attachments.map(({ kind, node }) => ({
    kind: atoms.text(kind),
    node: namer.value(node),
    text: bounded(namer.node(node).replace(/^!\d+ = /, '')),
  }))
}

/** The struct that a type is, or is an array of. */
function structIn(type: Type): Type {
  let element = type
  while (element.kind === 'array') element = element.element
  return element
}

function inspectLocal(namer: Namer, local: Value): Parts {
  const { body, module } = namer.view
  const type = body.type(local)
  const title = namer.ref(local).text
  const order = new Map(body.instructions().map((inst, index) => [inst, index]))
  const all = [...body.uses(local), ...body.debugUses(local)].map((use) => ({ inst: body.holder(body.user(use)), use }))
  all.sort((a, b) => (order.get(a.inst) ?? 0) - (order.get(b.inst) ?? 0) || a.use - b.use)
  const uses = listUses(all, ({ inst, use }) => instructionUse(namer, body, inst, body.position(use)))

  if (body.opcode(local) === Op.Block) {
    const names = (blocks: Value[]): string =>
      bounded([...new Set(blocks)].map((block) => namer.value(block)).join(', '))
    const rows = {
      Instructions: String(body.instructions(local).filter((inst) => !body.isWrittenAsRecord(inst)).length),
      Predecessors: names(body.predecessors(local).reverse()),
      Successors: names(body.successors(local)),
    }
    return { kind: 'block', title, text: `${title.slice(1)}:`, facts: facts(rows), ...uses }
  }
  const common = { title, ...uses, layout: structMap(module, structIn(type)) }
  const typeFacts = facts({ Type: type.kind !== 'void' && namer.type(type), Size: sizeOf(module, type) })
  if (body.isInstruction(local)) {
    const parts = inspectInstruction(namer, local)
    return { ...common, ...parts, layout: parts.layout ?? common.layout, facts: [...typeFacts, ...(parts.facts ?? [])] }
  }
  const attributes = body.opcode(local) === Op.Argument && body.global.signature?.paramAttributes[local - 1]
  const rows = facts({ Attributes: attributes ? attributeText(module, namer, attributes) : null })
  return { ...common, kind: 'argument', text: namer.typedValue(local), facts: [...typeFacts, ...rows] }
}

function inspectInstruction(namer: Namer, inst: Value): Omit<Parts, 'title'> {
  const { body, module } = namer.view
  const opcode = body.opcode(inst)
  const analyses = new Analyses()
  const elementType = hasElementType(opcode) ? body.elementType(inst) : null
  const slot = opcode === Op.Alloca ? undefined : analyses.get(slotPointers, body).get(inst)
  const location = body.location(inst)
  const rows = facts({
    Block: namer.value(body.block(inst)),
    Allocates: allocationOf(body, namer, inst),
    'Points into': slot ? `${namer.value(slot.alloca)}, at offset ${slot.offset ?? 'unknown'}` : null,
    Source: sourceOf(module, location),
  })
  const operands = body
    .operands(inst)
    .flatMap((operand) => (body.isMetadataWrapper(operand) ? body.operands(operand) : operand))
  const attachments = module.metadata.attachments(body.attachments(inst))
  return {
    kind: 'instruction',
    text: namer.instruction(inst),
    facts: body.is(inst, Trait.Call) ? [...rows, ...signatureFacts(module, namer, body.signature(inst))] : rows,
    operands: operands.slice(0, MAX_LISTED).map((operand) => namer.ref(operand)),
    attachments: listAttachments(
      namer,
      location ? [{ kind: module.dbg, node: location }, ...attachments] : attachments,
    ),
    layout: elementType && structMap(module, structIn(elementType)),
    gep: opcode === Op.GetElementPtr ? gepBreakdown(body, inst, namer) : null,
    whyNot: whyNot(body, inst, analyses),
  }
}

function whyNot(body: Body, inst: Value, analyses: Analyses): Inspection['whyNot'] {
  // The passes assume valid code.
  if (body.module.damaged || verifyFunction(body.global).some(({ severity }) => severity === 'error')) return []
  const answers = PASSES.flatMap((pass) =>
    pass.unit === 'function'
      ? (pass.whyNot?.(body, inst, analyses) ?? []).map((answer) => ({ pass: pass.name, ...answer }))
      : [],
  )
  if (answers.length === 0 || !isOptnone(body.module, body.global)) return answers
  return [{ pass: answers[0].pass, rule: 'any rule', reason: 'the function is marked optnone' }, ...answers]
}

function inspectGlobal(namer: Namer, global: Global): Parts {
  const { module } = namer.view
  const { kind, signature, valueType } = global
  const name = module.nameOf(global)
  const demangled = demangle(name)
  const isKnown = kind !== 'missing' && !global.unreadable
  const rows = facts({
    Kind:
      kind === 'missing'
        ? 'not defined in this file'
        : `${kind}${global.isDeclaration && isKnown ? ', declared only' : ''}`,
    Demangled: demangled !== name && demangled,
    Linkage: isKnown && global.linkage,
    Holds: isKnown && !signature && namer.type(valueType),
    Size: global.hasBody
      ? `${global.body.size()} instructions`
      : isKnown && sizeOf(module, valueType, global.alignment),
  })
  return {
    kind: 'global',
    title: namer.value(global.value),
    text: namer.global(global),
    facts: signature ? [...rows, ...signatureFacts(module, namer, signature)] : rows,
    operands: GLOBAL_OPERANDS.filter((part) => module.global(global[part])).map((part) => namer.ref(global[part])),
    attachments: listAttachments(namer, module.metadata.attachments(global.attachments)),
    layout: structMap(module, structIn(valueType)),
    ...listUses(usesOfGlobal(module, global), (use) => {
      if (use.kind === 'instruction') return instructionUse(namer, use.body, use.inst, use.position)
      return use.kind === 'global'
        ? outside(namer.value(use.global.value))
        : outside(namer.value(use.node), use.position)
    }),
  }
}

function inspectType(namer: Namer, type: Type): Parts {
  const { module } = namer.view
  const layout = structMap(module, structIn(type))
  const padding = layout && paddingOf(layout)
  const path =
    findStructs(module)
      .find((found) => found.type === type)
      ?.path() ?? []
  return {
    kind: 'type',
    title: namer.type(type),
    text: namer.typeDefinition(type),
    facts: facts({
      Kind: type.missing && 'not defined in this file',
      Size: sizeOf(module, type),
      Padding: padding ? `${padding} of ${layout.size} bytes` : null,
    }),
    layout,
    reachedBy: path.slice(0, MAX_LISTED).map((step) => bounded(stepText(namer, step))),
    ...listUses(usersOfType(module, type), (user) => {
      if (user.kind === 'instruction') return instructionUse(namer, user.body, user.inst, 0)
      return outside(user.kind === 'struct' ? namer.type(user.type) : namer.value(user.global.value))
    }),
  }
}

function stepText(namer: Namer, step: PathStep): string {
  switch (step.kind) {
    case 'global':
      return namer.value(step.global.value)
    case 'instruction':
      return namer.in(step.body).instruction(step.inst)
    case 'named-metadata':
      return `!${namer.view.module.atoms.text(step.name)}`
    case 'value':
      return namer.value(step.value)
    case 'type':
      return namer.type(step.type)
  }
}

/** Its users are those in the metadata and in this function. */
function inspectNode(namer: Namer, node: Value): Parts {
  const { body, module } = namer.view
  const { metadata } = module
  const users: (() => Inspection['uses'][number])[] = []
  for (const inst of body.instructions()) {
    const attached = metadata.attachments(body.attachments(inst)).map((attachment) => attachment.node)
    const position = [...body.operands(inst), body.location(inst), ...attached].indexOf(node)
    if (position >= 0) users.push(() => instructionUse(namer, body, inst, position))
  }
  for (const global of module.globals) {
    const isUser = metadata.attachments(global.attachments).some((attachment) => attachment.node === node)
    if (isUser) users.push(() => outside(namer.value(global.value)))
  }
  for (let index = 0; index < metadata.size; index++) {
    const user = tagged(Tag.Node, index)
    const position = metadata.operands(user).indexOf(node)
    if (position >= 0) users.push(() => outside(namer.value(user), position))
  }
  const kind = metadata.kind(node)
  const isKnown = kind !== 'Missing' && kind !== 'Unreadable'
  const children = metadata.operands(node).filter((operand) => isNode(operand) && metadata.number(operand) !== INLINE)
  return {
    kind: 'metadata',
    title: namer.value(node),
    text: namer.node(node),
    facts: facts({
      Kind: kind === 'Missing' ? 'not defined in this file' : kind,
      Identity: isKnown && (metadata.isDistinct(node) ? 'distinct: it never merges' : 'uniqued: equal nodes are one'),
      Source: sourceOf(module, node),
    }),
    operands: children.slice(0, MAX_LISTED).map((operand) => namer.ref(operand)),
    ...listUses(users, (describe) => describe()),
  }
}
