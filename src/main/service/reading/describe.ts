/** What a hover says. Unlike the inspector, it looks for no uses, so it is quick in any module. */
import type { Target } from '../../../shared/api'
import type { Description } from '../../../shared/api/reading'
import { clip } from '../../../shared/display/fit-text'
import { INLINE } from '../../ir/metadata'
import { Op, Trait } from '../../ir/opcodes'
import { isNode, type Value } from '../../ir/value'
import { demangle } from '../demangle'
import { allocationOf, attributeText, facts, groupDefinition, isGroup, sizeOf, sourceOf } from '../inspect/facts'
import { structMap } from '../inspect/layouts'
import { findSubject, Namer } from '../inspect/subject'
import type { View } from '../view'

const LONGEST = 700
const LONGEST_EXPANSION = 160
const MOST_EXPANSIONS = 4

type Parts = Pick<Description, 'text'> & Partial<Description>

export function describe(view: View, target: Target): Description | null {
  const parts = partsOf(new Namer(view), target)
  if (!parts) return null
  return {
    text: clip(parts.text, LONGEST),
    facts: (parts.facts ?? []).map(({ label, value }) => ({ label, value: clip(value, LONGEST) })),
    layout: parts.layout ?? null,
    expansions: (parts.expansions ?? []).map((text) => clip(text, LONGEST_EXPANSION)),
  }
}

function partsOf(namer: Namer, target: Target): Parts | null {
  const { module } = namer.view
  if (isGroup(target)) {
    const text = groupDefinition(module, namer, target)
    return text === null ? null : { text }
  }
  const subject = findSubject(namer.view, target)
  if (!subject) return null
  if (subject.kind === 'local') return describeLocal(namer, subject.local)
  if (subject.kind === 'node') return describeNode(namer, subject.node)
  if (subject.kind === 'type') {
    const { type } = subject
    return {
      text: namer.typeDefinition(type),
      facts: facts({ Size: sizeOf(module, type) }),
      layout: structMap(module, type),
    }
  }
  const { global } = subject
  const { signature, valueType } = global
  const name = module.nameOf(global)
  const isKnown = global.kind !== 'missing' && !global.unreadable
  return {
    text: isKnown ? namer.global(global) : namer.value(global.value),
    facts: facts({
      Demangled: demangle(name) !== name && demangle(name),
      Size: isKnown && sizeOf(module, valueType, global.alignment),
      Attributes: signature && attributeText(module, namer, signature.functionAttributes),
    }),
  }
}

function describeLocal(namer: Namer, local: Value): Parts {
  const { body, module } = namer.view
  const opcode = body.opcode(local)
  const names = (blocks: Value[]): string => [...new Set(blocks)].map((block) => namer.value(block)).join(', ')
  if (opcode === Op.Block) {
    const rows = { From: names(body.predecessors(local).reverse()), To: names(body.successors(local)) }
    return { text: `${namer.value(local).slice(1)}:`, facts: facts(rows) }
  }
  const type = body.type(local)
  const common = {
    Type: [namer.type(type), sizeOf(module, type)].filter(Boolean).join(': '),
    Uses: String(body.uses(local).length),
  }
  if (!body.isInstruction(local)) return { text: namer.typedValue(local), facts: facts(common) }
  const allocated = opcode === Op.Alloca ? body.elementType(local) : null
  return {
    text: namer.instruction(local),
    facts: facts({
      ...common,
      Allocates: allocationOf(body, namer, local),
      Attributes: body.is(local, Trait.Call) && attributeText(module, namer, body.signature(local).functionAttributes),
      Source: sourceOf(module, body.location(local)),
    }),
    layout: structMap(module, allocated ?? type),
  }
}

/** With the nodes that it names, and theirs, nearest first. */
function describeNode(namer: Namer, node: Value): Parts {
  const { module } = namer.view
  const { metadata } = module
  const reached = new Set([node])
  for (const parent of reached) {
    for (const child of metadata.operands(parent)) {
      if (reached.size <= MOST_EXPANSIONS && isNode(child) && metadata.number(child) !== INLINE) reached.add(child)
    }
  }
  const [text, ...expansions] = [...reached].map((each) => namer.node(each))
  return { text, expansions, facts: facts({ Source: sourceOf(module, node) }) }
}
