import type { Position } from '../../../shared/api'
import {
  WHOLE_MODULE,
  type FoundSymbol,
  type FunctionOrder,
  type Matches,
  type Overview,
  type TextPlace,
} from '../../../shared/api/reading'
import { nameIn, splitName } from '../../../shared/display/names'
import { TOKEN_SIZE, type Code } from '../../../shared/model/code'
import { demangle } from '../demangle'
import type { History } from '../history/history'
import { moduleText } from '../history/module-text'
import type { Work } from '../work'
import { ModuleLines } from './module-lines'
import { Sizes } from './sizes'
import { findSymbols, readableSymbols, type ReadableSymbol } from './symbols'

/** While passes run, sizes are added up again only after this many times as long as that took. */
const PATIENCE = 10

interface Text {
  step: number
  lines: ModuleLines
  form: 'written' | 'whole' | 'pieces'
}

/** Finds one's way around a document: its text at any step, its symbols, and its sizes. */
export class Reading {
  private written: Text | undefined
  private printed: Text | undefined
  private symbolList: { definitions: number; all: ReadableSymbol[] } | undefined
  private summed: { revision: number; freshUntil: number; sizes: Sizes } | undefined
  private listed: { key: string; sizes: Sizes | null; names: string[] } | undefined

  /** `input` is empty for a recording that holds no input file. */
  constructor(
    private readonly history: History,
    private readonly input: () => Buffer,
  ) {}

  /** Call it when steps were discarded or filled in. */
  forget(): void {
    this.printed = this.summed = this.listed = undefined
  }

  functionNames(filter: string, order: FunctionOrder, isBusy: boolean): string[] {
    const bySize = order === 'size' || order === 'change'
    const sizes = bySize ? this.sizes(isBusy) : null
    const key = JSON.stringify([filter, order, this.history.definitions.size])
    if (this.listed?.key === key && this.listed.sizes === sizes) return this.listed.names
    let names = this.history.names(filter)
    if (bySize && sizes) names = sizes.sort(names, order)
    else if (order === 'name') names = byName(names)
    this.listed = { key, sizes, names }
    return names
  }

  overview(isBusy: boolean): Work<Overview> {
    return this.sizes(isBusy).overview(this.history.definitions.size)
  }

  *source(step: number, offset: number, limit: number): Work<{ code: Code; totalLines: number; form: Text['form'] }> {
    const { lines, form } = yield* this.text(step)
    return { code: lines.page(offset, limit), totalLines: lines.total, form }
  }

  *definition(at: Position, spelling: string, asText = false): Work<{ function: string } | TextPlace | null> {
    const name = spelling[0] === '@' && !asText ? this.functionNamed(nameIn(spelling), at.step) : null
    if (name !== null) return { function: name }
    const { step, lines } = yield* this.text(this.stepFor(at, spelling))
    const line = yield* lines.definition(spelling)
    return line === null ? null : { step, line }
  }

  *uses(at: Position, spelling: string): Work<Matches> {
    const { step, lines } = yield* this.text(this.stepFor(at, spelling))
    return { step, ...(yield* lines.uses(spelling)) }
  }

  *find(at: Position, text: string): Work<Matches> {
    const { step, lines } = yield* this.text(at.step)
    return { step, ...(yield* lines.find(text)) }
  }

  *locate(
    { step, line }: TextPlace,
    local?: string,
  ): Work<{ function: string; lineId: number; localId: number } | null> {
    const found = yield* (yield* this.text(step)).lines.functionUpTo(line)
    const name = found && this.functionNamed(found.name, step)
    if (!found || name === null) return null
    const { text, lineIds, tokens } = this.history.snapshot({ function: name, step, rewrite: null }).code
    // The file as written may have comments and blank lines that the function's own view lacks.
    const wanted = bare(found.lines[found.lines.length - 1])
    const repeats = found.lines.filter((each) => bare(each) === wanted).length
    const same = text.split('\n').flatMap((each, index) => (bare(each) === wanted ? index : []))
    const token = tokens.findIndex(
      (start, at) => at % TOKEN_SIZE === 0 && tokens[at + 3] !== 0 && text.slice(start, tokens[at + 1]) === local,
    )
    return { function: name, lineId: lineIds[same[repeats - 1]] ?? 0, localId: token < 0 ? 0 : tokens[token + 3] }
  }

  *symbols(query: string): Work<FoundSymbol[]> {
    const { definitions } = this.history
    if (this.symbolList?.definitions !== definitions.size) {
      const functions = [...definitions.keys()].map((name) => ({ kind: 'function' as const, name }))
      const others = (yield* (yield* this.text(0)).lines.outline()).filter(({ kind }) => kind !== 'function')
      this.symbolList = { definitions: functions.length, all: yield* readableSymbols([...functions, ...others]) }
    }
    return findSymbols(this.symbolList.all, query)
  }

  /** The name by which to ask for a function of the step's module, or null if it has no body. */
  private functionNamed(name: string, step: number): string | null {
    return this.history.functions.within(this.history.read.moduleOf(step), name) ?? null
  }

  /** A tool numbers `#3` and `!12` afresh in each dump, so only the function's own module can resolve them. */
  private stepFor(at: Position, spelling: string): number {
    if (at.function === WHOLE_MODULE || at.step === 0 || !/^[#!]/.test(spelling)) return at.step
    const step = this.history.moduleStep(at.function, at.step)
    if (step !== null) return step
    throw new Error(`This step has only a dump of the function, which does not say what ${spelling} holds.`)
  }

  private *text(wanted: number): Work<Text> {
    const { read } = this.history
    const step = read.lastChangeOfAny(wanted)
    const known = [this.written, this.printed].find((text) => text?.step === step)
    if (known) return known
    const input = step === 0 ? this.input() : null
    if (input?.length) return (this.written = { step, lines: new ModuleLines(input), form: 'written' })
    // The old one may be large, so it goes first.
    this.printed = undefined
    const lines = new ModuleLines(yield* moduleText(read, step))
    return (this.printed = { step, lines, form: read.isWhole(step) ? 'whole' : 'pieces' })
  }

  private sizes(isBusy: boolean): Sizes {
    const revision = this.history.read.revision()
    const start = performance.now()
    const { summed } = this
    if (summed && (summed.revision === revision || (isBusy && start < summed.freshUntil))) return summed.sizes
    const sizes = new Sizes(this.history)
    this.summed = { revision, sizes, freshUntil: start + PATIENCE * (performance.now() - start) }
    return sizes
  }
}

const bare = (line: string): string => line.replace(/;[^"]*$/, '').replace(/\s+/g, '')

/** By the part that the list shows first. */
function byName(names: string[]): string[] {
  const keyed = names.map((name) => ({ name, key: splitName(demangle(name)).base.toLowerCase() }))
  return keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ name }) => name)
}
