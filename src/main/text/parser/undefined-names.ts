import { Global } from '../../ir/global'
import { plainSignature } from '../../ir/intrinsics'
import type { Module } from '../../ir/module'
import { Tag, tagged } from '../../ir/value'
import type { Reader } from './reader'

/** Once all is read: reports each name that is used and never defined, at its first use. */
export function reportUndefinedNames(r: Reader): void {
  const { module, atoms } = r
  const { metadata } = module
  const report = (name: string, offset: number): void => r.report(`${name} is not defined`, offset)
  for (const type of module.types.all) {
    if (type.missing && !type.unreadable) report(`the type %${atoms.nameText(type.name)}`, type.offset)
  }
  for (const comdat of module.comdats.values()) {
    if (!comdat.selection) report(`the comdat $${atoms.nameText(comdat.name)}`, comdat.offset)
  }
  for (const entry of module.constants.all) {
    if (!(entry instanceof Global)) continue
    if (entry.kind === 'missing' && !declareImplicitly(module, entry)) report(`@${module.nameOf(entry)}`, entry.offset)
    else if (entry.addressTaken.length > 0) reportMissingBlocks(r, entry)
  }
  for (let index = 0; index < metadata.size; index++) {
    const node = tagged(Tag.Node, index)
    if (!metadata.isDefined(node)) report(`!${metadata.number(node)}`, metadata.offset(node))
  }
}

/** An intrinsic that is called needs no declaration. */
function declareImplicitly(module: Module, global: Global): boolean {
  const type = global.valueType
  if (type.kind !== 'function' || !module.nameOf(global).startsWith('llvm.')) return false
  global.kind = 'function'
  global.implicit = true
  global.signature = plainSignature(module, type)
  return true
}

function reportMissingBlocks(r: Reader, global: Global): void {
  const missing = new Set(global.addressTaken)
  if (global.hasBody) for (const block of global.body.blocks()) missing.delete(global.body.name(block))
  for (const label of missing) {
    r.report(
      `a blockaddress names %${r.atoms.nameText(label)}, which is no block of @${r.module.nameOf(global)}`,
      global.offset,
    )
  }
}
