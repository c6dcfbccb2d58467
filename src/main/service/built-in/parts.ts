import type { Global } from '../../ir/global'
import { INLINE } from '../../ir/metadata'
import type { Module } from '../../ir/module'
import { usesOfGlobal } from '../../ir/module-uses'
import { Tag, tagged, type Value } from '../../ir/value'
import { Section } from '../../store/rows'
import { METADATA_CHUNK, type Part } from '../../text/printer/module'

export const SECTIONS: Record<Part['kind'], Section> = {
  header: Section.Header,
  function: Section.Function,
  footer: Section.Footer,
  metadata: Section.Metadata,
  summary: Section.Summary,
}

/** The same for the same part of a module. */
export type PartKey = Global | string

export const sectionKey = (section: Section, chunk = 0): PartKey => `${section} ${chunk}`

export function keyOf(part: Part): PartKey {
  return part.kind === 'function'
    ? part.global
    : sectionKey(SECTIONS[part.kind], part.kind === 'metadata' ? part.chunk : 0)
}

/** Finds what a step that only edited functions did to the rest of the module: it may have added to it. */
export class Additions {
  private globals: number
  private nodes: number
  private outline: string

  constructor(private readonly module: Module) {
    this.globals = module.globals.length
    this.nodes = module.metadata.size
    this.outline = this.measure()
  }

  /** The parts that may print differently since the last call, the changed functions among them. */
  take(changed: readonly Global[]): Part[] {
    const { globals, metadata } = this.module
    const parts: Part[] = changed.map((global) => ({ kind: 'function', global }))
    for (; this.globals < globals.length; this.globals++) parts.push(this.holderOf(globals[this.globals]))
    for (; this.nodes < metadata.size; this.nodes++) this.addChunk(parts, tagged(Tag.Node, this.nodes))
    const outline = this.measure()
    if (outline !== this.outline) parts.push({ kind: 'header' }, { kind: 'footer' })
    this.outline = outline
    // The number of an unnamed block shifts with its function, and shows in each `blockaddress` of it.
    for (const global of changed) if (global.addressTaken.some((name) => name < 0)) this.addHolders(parts, global)
    return parts.length > 1 ? [...new Map(parts.map((part) => [keyOf(part), part])).values()] : parts
  }

  /** Differs once the header or the footer has gained or lost a line. */
  private measure(): string {
    const { types, comdats, attributes, metadata, useListOrders } = this.module
    return `${types.definitions.length} ${comdats.size} ${attributes.groups.size} ${metadata.named.size} ${useListOrders.length} ${metadata.nextNumber > 0}`
  }

  private addHolders(parts: Part[], global: Global): void {
    for (const use of usesOfGlobal(this.module, global)) {
      if (use.operand === global.value) continue
      if (use.kind === 'node') this.addChunk(parts, use.node)
      else parts.push(this.holderOf(use.kind === 'global' ? use.global : use.body.global))
    }
  }

  private holderOf(global: Global): Part {
    return global.kind === 'function' ? { kind: 'function', global } : { kind: 'header' }
  }

  private addChunk(parts: Part[], node: Value): void {
    const number = this.module.metadata.number(node)
    if (number !== INLINE) parts.push({ kind: 'metadata', chunk: Math.floor(number / METADATA_CHUNK) })
  }
}
