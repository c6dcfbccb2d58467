import { TokenKind } from '../../../shared/model/code'
import type { Atom } from '../../ir/atoms'
import type { Global } from '../../ir/global'
import { INLINE, NodeState } from '../../ir/metadata'
import { PRINTING_ORDER, type Module, type SummaryItem } from '../../ir/module'
import type { Type } from '../../ir/types'
import { Tag, tagged } from '../../ir/value'
import { Char } from '../lexer'
import { printAttribute, printAttributes } from './attributes'
import { printFunction, printUseListOrder } from './function'
import { printGlobal } from './global'
import { printMetadata, printNodeDefinition } from './metadata'
import { Printer } from './printer'
import { printStructBody, printType } from './type'

/** How many node numbers make one part. */
export const METADATA_CHUNK = 256

/** A module's text is its parts, end to end. */
export type Part =
  /** The target, types, comdats and all globals but functions. */
  | { kind: 'header' }
  /** A definition or a declaration, after a blank line. */
  | { kind: 'function'; global: Global }
  /** Attribute groups and named metadata. */
  | { kind: 'footer' }
  /** The nodes numbered from `chunk * METADATA_CHUNK`. */
  | { kind: 'metadata'; chunk: number }
  | { kind: 'summary' }

export function partsOf(module: Module): Part[] {
  const chunks = new Set<number>()
  for (let index = 0; index < module.metadata.size; index++) {
    const number = module.metadata.number(tagged(Tag.Node, index))
    if (number !== INLINE) chunks.add((number / METADATA_CHUNK) | 0)
  }
  return [
    { kind: 'header' },
    ...module.globals.filter(({ kind }) => kind === 'function').map((global): Part => ({ kind: 'function', global })),
    { kind: 'footer' },
    ...[...chunks].sort((a, b) => a - b).map((chunk): Part => ({ kind: 'metadata', chunk })),
    { kind: 'summary' },
  ]
}

/** `expectedSize` spares the buffer its growing. */
export function printModule(module: Module, expectedSize = 0): Buffer {
  const p = new Printer(module)
  p.reserve(expectedSize)
  for (const part of partsOf(module)) printPart(p, part)
  return p.takeBytes()
}

export function printPart(p: Printer, part: Part): void {
  p.enter(null)
  if (part.kind === 'header') printHeader(p)
  else if (part.kind === 'footer') printFooter(p)
  else if (part.kind === 'metadata') printChunk(p, part.chunk)
  else if (part.kind === 'summary') printSection(p, p.module.summary, (entry) => printSummaryEntry(p, entry))
  else {
    p.newline()
    printAttributeComment(p, part.global)
    printFunction(p, part.global)
  }
}

/** A blank line, and a line for each item; nothing if there are none. */
function printSection<Item>(p: Printer, items: readonly Item[], print: (item: Item) => void): void {
  if (items.length > 0) p.newline()
  for (const item of items) {
    print(item)
    p.newline()
  }
}

function printSetting(p: Printer, key: string, value: Atom): void {
  p.leading(key)
  p.string(value)
}

function printHeader(p: Printer): void {
  const { module } = p
  const settings = {
    'source_filename =': module.sourceFilename,
    'target datalayout =': module.dataLayout,
    'target triple =': module.triple,
  }
  for (const [key, value] of Object.entries(settings)) {
    if (value === 0) continue
    printSetting(p, key, value)
    p.newline()
  }
  printSection(p, module.assembly, (line) => printSetting(p, 'module asm', line))
  printSection(p, module.types.definitions, (type) => printTypeDefinition(p, type))
  printUnreadable(p, 'header')
  for (const { name, selection } of module.comdats.values()) {
    if (!selection) continue
    p.newline()
    p.named(TokenKind.Attribute, Char.Dollar, name)
    p.text(' =')
    p.trailing(`comdat ${selection}`)
    p.newline()
  }
  for (const kind of PRINTING_ORDER.slice(0, -1)) {
    printSection(
      p,
      module.globals.filter((global) => global.kind === kind),
      (global) => printGlobal(p, global),
    )
  }
}

export function printTypeDefinition(p: Printer, type: Type): void {
  printType(p, type)
  if (type.missing || type.kind !== 'struct' || type.name === 0) return
  p.text(' = ')
  p.leading('type')
  printStructBody(p, type)
}

function printUnreadable(p: Printer, section: 'header' | 'footer'): void {
  const lines = p.module.unreadable.filter((line) => line.section === section)
  printSection(p, lines, ({ text }) => p.verbatim(TokenKind.Unreadable, text))
}

function printAttributeComment(p: Printer, { signature }: Global): void {
  const attributes = signature
    ? p.module.attributes.expand(signature.functionAttributes).filter(({ name }) => name !== '"')
    : []
  if (attributes.length === 0) return
  p.token(TokenKind.Comment, '; Function Attrs:')
  for (const attribute of attributes) {
    p.byte(Char.Space)
    printAttribute(p, attribute)
  }
  p.newline()
}

function printFooter(p: Printer): void {
  const { attributes, metadata, useListOrders } = p.module
  if (useListOrders.length > 0) p.newline()
  for (const order of useListOrders) printUseListOrder(p, '', order)
  printSection(
    p,
    [...attributes.groups].sort(([a], [b]) => a - b),
    ([number, set]) => {
      p.leading('attributes')
      p.token(TokenKind.Attribute, `#${number}`)
      p.text(' = {')
      printAttributes(p, set, true)
      p.text(' }')
    },
  )
  printUnreadable(p, 'footer')
  printSection(p, [...metadata.named], ([name, { nodes }]) => {
    p.metadataName(name)
    p.text(' = !{')
    p.list(nodes, (node) => printMetadata(p, node))
    p.text('}')
  })
  if (metadata.nextNumber > 0 && !p.module.damaged) p.newline()
}

function printChunk(p: Printer, chunk: number): void {
  const { metadata } = p.module
  for (let number = chunk * METADATA_CHUNK; number < (chunk + 1) * METADATA_CHUNK; number++) {
    const node = metadata.find(number)
    if (node === 0 || !metadata.isDefined(node) || metadata.state(node) > NodeState.Distinct) continue
    printNodeDefinition(p, node)
    p.newline()
  }
}

function printSummaryEntry(p: Printer, { number, item }: Module['summary'][number]): void {
  p.token(TokenKind.Metadata, `^${number}`)
  p.text(` = ${summaryText(item)}`)
}

function summaryText({ label, words, list }: SummaryItem): string {
  const value = list ? list.brackets[0] + list.items.map(summaryText).join(', ') + list.brackets[1] : words.join(' ')
  return label === null ? value : `${label}: ${value}`
}
