import fuzzysort from 'fuzzysort'
import type { FoundSymbol } from '../../../shared/api/reading'
import { clip } from '../../../shared/display/fit-text'
import { brief, isMangled } from '../../../shared/display/names'
import { demangle } from '../demangle'
import type { Work } from '../work'

const MOST_FOUND = 200
/** Of the names that hold the letters in order, only so many are scored: those that hold them together, and the shortest. */
const MOST_SCORED = 3000
const LONGEST = 300

export type ReadableSymbol = Omit<FoundSymbol, 'indexes'>

export function* readableSymbols(all: Pick<ReadableSymbol, 'kind' | 'name'>[]): Work<ReadableSymbol[]> {
  const symbols: ReadableSymbol[] = []
  for (const { kind, name } of all) {
    const demangled = demangle(name)
    symbols.push({ kind, name, text: clip(demangled === name ? name : brief(demangled), LONGEST) })
    yield { label: 'Demangling', done: symbols.length, total: all.length }
  }
  return symbols
}

function holdsInOrder(text: string, letters: string): boolean {
  let at = -1
  for (const letter of letters) if ((at = text.indexOf(letter, at + 1)) < 0) return false
  return true
}

export function findSymbols(symbols: ReadableSymbol[], typed: string): FoundSymbol[] {
  const query = typed.trim().replace(/^[@%]/, '')
  const words = query.toLowerCase().split(/\s+/)
  const ofKind = typed.startsWith('%') ? symbols.filter(({ kind }) => kind === 'type') : symbols
  if (!query) return ofKind.slice(0, MOST_FOUND).map((symbol) => ({ ...symbol, indexes: [] }))

  const pool = isMangled(query) ? ofKind.map((symbol) => ({ ...symbol, text: clip(symbol.name, LONGEST) })) : ofKind
  const candidates = pool.flatMap((symbol) => {
    const text = symbol.text.toLowerCase()
    if (!words.every((word) => holdsInOrder(text, word))) return []
    return { symbol, rank: text.length + (words.every((word) => text.includes(word)) ? 0 : LONGEST) }
  })
  return candidates
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_SCORED)
    .flatMap(({ symbol }) => {
      const match = fuzzysort.single(query, fuzzysort.prepare(symbol.text))
      // Of two that match as well, the one with a body is the more likely to be wanted.
      const score = match && match.score * (symbol.kind === 'function' ? 1 : 0.97)
      return match && score !== null ? { found: { ...symbol, indexes: [...match.indexes] }, score } : []
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_FOUND)
    .map(({ found }) => found)
}
