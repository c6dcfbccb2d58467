/** The inspector's rows of label and value. */
import type { Target } from '../../../shared/api'
import type { Inspection } from '../../../shared/model/inspection'
import { elementCount } from '../../analysis/stack-slots'
import type { AttributeSet, Signature } from '../../ir/attributes'
import type { Body } from '../../ir/body'
import { layoutOf } from '../../ir/data-layout'
import type { Module } from '../../ir/module'
import { Op } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { isNode, type Value } from '../../ir/value'
import { MAX_NESTING } from '../../text/limits'
import type { Speller } from '../../text/printer/spell'

export type Facts = Inspection['facts']

/** Leaves out the rows that have nothing to say. */
export function facts(rows: Record<string, string | null | false>): Facts {
  return Object.entries(rows).flatMap(([label, value]) => (value ? [{ label, value }] : []))
}

/** Of `count` values. `align` is what an allocation asks for in place of the type's own, or 0. */
export function sizeOf(module: Module, type: Type, align = 0, count = 1): string | null {
  if (['void', 'label', 'metadata', 'token', 'function'].includes(type.kind)) return null
  const layout = layoutOf(module).of(type)
  if (!layout) return 'unknown'
  const size = layout.size * count
  const unit = size === 1 && !layout.scalable ? 'byte' : 'bytes'
  return `${size}${layout.scalable ? ' × vscale' : ''} ${unit}, align ${align || layout.align}`
}

/** What an `alloca` sets aside; null for any other local. */
export function allocationOf(body: Body, speller: Speller, local: Value): string | null {
  if (body.opcode(local) !== Op.Alloca) return null
  const [type, count] = [body.elementType(local), elementCount(body, local)]
  const size = sizeOf(body.module, type, body.alignment(local), count ?? 1)
  const times = count === 1 ? '' : `${count ?? speller.value(body.operand(local, 0))} × `
  return `${times}${speller.type(type)}: ${count === null ? 'each ' : ''}${size}`
}

/** With its groups expanded. */
export function attributeText(module: Module, speller: Speller, set: AttributeSet): string {
  const isKnown = set.list.every(({ name, args }) => name !== '#' || module.attributes.groups.has(Number(args[0])))
  return (isKnown ? module.attributes.expand(set) : set.list).map((attribute) => speller.attribute(attribute)).join(' ')
}

export const isGroup = (target: Target): target is `#${number}` => /^#\d+$/.test(String(target))

/** Of `#3`, or null if there is no such group. */
export function groupDefinition(module: Module, speller: Speller, name: string): string | null {
  const group = module.attributes.groups.get(Number(name.slice(1)))
  return group ? `attributes ${name} = { ${attributeText(module, speller, group)} }` : null
}

export function signatureFacts(module: Module, speller: Speller, signature: Signature): Facts {
  return facts({
    Signature: speller.type(signature.type),
    Convention: signature.convention,
    Attributes: attributeText(module, speller, signature.functionAttributes),
  })
}

/** `file.c:12:3 in f`, and each call that it was inlined at. */
export function sourceOf({ metadata }: Module, location: Value): string | null {
  const places: string[] = []
  const text = (node: Value, field: string): string | null => metadata.text(metadata.field(node, field))
  for (
    let at = location;
    metadata.kind(at) === 'DILocation' && places.length < 20;
    at = metadata.field(at, 'inlinedAt')
  ) {
    let scope = metadata.field(at, 'scope')
    const file = text(metadata.field(scope, 'file'), 'filename') ?? 'unknown file'
    for (let depth = 0; isNode(scope) && metadata.kind(scope) !== 'DISubprogram' && depth < MAX_NESTING; depth++) {
      scope = metadata.field(scope, 'scope')
    }
    const name = text(scope, 'name')
    places.push(
      [file, text(at, 'line') ?? '0', text(at, 'column')].filter(Boolean).join(':') + (name ? ` in ${name}` : ''),
    )
  }
  return places.join(', inlined at ') || null
}
