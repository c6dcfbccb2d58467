/** All that lies outside a module's definitions: the target, types, globals, declarations and named metadata. */
import { Cache } from '../../shared/cache'
import { RowKind } from '../../shared/model/code'
import type { Module } from '../ir/module'
import { highlight } from '../text/highlight'
import { Speller } from '../text/printer/spell'
import { Comparer, type Meanings, type Switches } from './comparer'
import { countChanges, type Change, type Comparison } from './comparison'
import { Lines } from './lines'
import { NO_CODE, ROW_KINDS, DiffRows, UNKNOWN_NOTICE } from './rows'

const DEBUG_FLAG = /"(?:Dwarf Version|Debug Info Version|CodeView|debug-info-assignment-tracking)"/
const BLOCK_ADDRESS = /(blockaddress\(@("[^"]*"|[^,]*), )(%"[^"]*"|%[^)]*)\)/g
const HAS_REFERENCE = /[!#]\d/

/**
 * Each goes with the one of its name, so order is no change. Only the lines that differ are in the diff. The label in a
 * `blockaddress` has its later name on both sides, which the comparison of its function tells.
 */
export function compareOutside(
  [before, after]: readonly Module[],
  meanings: Meanings,
  switches: Switches,
  compareFunction: (name: string) => Comparison,
): Comparison {
  const functions = new Cache<string, Comparison>(4)
  const withNewLabels = (text: string): string =>
    text.replace(BLOCK_ADDRESS, (whole, start: string, name: string, label: string) => {
      const renamed = functions.get(name, () => compareFunction(name.replaceAll('"', ''))).renamed?.(label)
      return renamed ? `${start}${renamed})` : whole
    })
  const [olds, news] = [before, after].map((module) => entities(module, switches))
  const suspects: Suspect[] = []
  for (const key of new Set([...olds.keys(), ...news.keys()])) {
    const [written = null, text = null] = [olds.get(key), news.get(key)]
    const old = written && text ? withNewLabels(written) : written
    if (old !== text || HAS_REFERENCE.test(text ?? '')) suspects.push({ before: old, after: text })
  }
  const all = layOut(suspects, meanings, switches)
  const changes = suspects.flatMap((suspect, index): Change[] => {
    const [old, line] = all.pairs[index]
    if (old >= 0 && line >= 0 && all.comparer.isSame(old, line)) return []
    return [{ kind: old < 0 ? 'added' : line < 0 ? 'removed' : 'changed', ...suspect }]
  })
  const notices = all.comparer.metUnknown ? [UNKNOWN_NOTICE] : []
  return {
    changes: () => changes,
    notices: () => notices,
    diff() {
      const { sides, pairs, comparer } = layOut(changes, meanings, switches)
      const rows = new DiffRows(...sides)
      for (const [index, [old, line]] of pairs.entries()) {
        const kind = ROW_KINDS[changes[index].kind]
        rows.add(old, line, kind)
        if (kind === RowKind.Changed) rows.markTokens(line, comparer.marks(old, line))
      }
      return rows.finish({ counts: countChanges(changes), pairing: 'exact', notices })
    },
  }
}

type Suspect = Omit<Change, 'kind'>

/** As two texts, with the line that each has on either side. */
function layOut(
  suspects: readonly Suspect[],
  meanings: Meanings,
  switches: Switches,
): { sides: [Lines, Lines]; pairs: number[][]; comparer: Comparer } {
  const [olds, news]: string[][] = [[], []]
  const pairs = suspects.map(({ before, after }) => [
    before === null ? -1 : olds.push(before) - 1,
    after === null ? -1 : news.push(after) - 1,
  ])
  const [before, after] = [olds, news].map(
    (texts) => new Lines(texts.length > 0 ? highlight(Buffer.from(texts.join('\n'))) : NO_CODE),
  )
  return { sides: [before, after], pairs, comparer: new Comparer(before, after, () => false, meanings, switches) }
}

/** Each one's line, by a key. The name of the source file is no part of the program. */
function entities(module: Module, { debugInfo, metadata }: Switches): Map<string, string> {
  const { atoms } = module
  const speller = new Speller(module)
  const found = new Map<string, string>()
  if (module.dataLayout) found.set('layout', `target datalayout = ${speller.string(module.dataLayout)}`)
  if (module.triple) found.set('triple', `target triple = ${speller.string(module.triple)}`)
  if (module.assembly.length > 0)
    found.set('asm', `module asm ${module.assembly.map((line) => speller.string(line)).join(' ')}`)
  for (const type of module.types.definitions) found.set(speller.type(type), speller.typeDefinition(type))
  for (const { name, selection } of module.comdats.values()) {
    if (selection) found.set(`$${atoms.text(name)}`, `$${speller.string(name)} = comdat ${selection}`)
  }
  for (const global of module.globals) {
    const name = module.nameOf(global)
    if (!global.hasBody && (debugInfo || !name.startsWith('llvm.dbg.'))) found.set(`@${name}`, speller.global(global))
  }
  for (const [atom, { nodes }] of module.metadata.named) {
    const name = speller.metadataName(atom)
    if (!(name.startsWith('!llvm.dbg.') ? debugInfo : metadata)) continue
    const kept = debugInfo ? nodes : nodes.filter((node) => !DEBUG_FLAG.test(speller.node(node)))
    if (kept.length > 0) found.set(name, `${name} = !{${kept.map((node) => speller.value(node)).join(', ')}}`)
  }
  // What could not be read is kept as written, and may span lines.
  if (module.damaged) for (const [key, text] of found) found.set(key, text.replaceAll('\n', ' '))
  return found
}
