import type { Position } from '../../../shared/api'
import { WHOLE_MODULE } from '../../../shared/api/reading'
import { Cache } from '../../../shared/cache'
import type { Form, FunctionRow, Page, Rewrite, RewriteRow, StepRow } from '../../../shared/model/timeline'
import type { Operand } from '../../diff/functions'
import { readVersion, type Ids } from '../../diff/version'
import type { Reader } from '../../store/reader'
import { OUTSIDE_FUNCTIONS } from '../../store/rows'
import { highlight } from '../../text/highlight'
import { demangle } from '../demangle'
import { noSuchFunction } from '../errors'
import { formOf, whyMissing } from './forms'
import { FunctionNames } from './function-names'
import { functionSteps } from './function-steps'
import { InferredIds } from './inferred-ids'
import { Lineage } from './lineage'
import { Replay } from './replay'
import { WholeRun } from './whole-run'

/** A function at one position. */
export interface Snapshot extends Operand {
  /** Equal for positions at which the function is the same. */
  key: string
}

/** In characters. */
const CACHED_TEXT = 12e6
/** The page shows the diff of one step, and fetches those on either side of it. */
const FEWEST_SNAPSHOTS = 4
const NO_IDS: Ids = { limit: 1, argumentCount: 0, order: [] }

export const wordsOf = (filter: string): string[] => filter.toLowerCase().match(/[^\s@]+/g) ?? []

/** Whether a name holds every word of the filter, in any case. */
export function matcherFor(filter: string): (name: string) => boolean {
  const words = wordsOf(filter)
  return (name) => words.every((word) => name.toLowerCase().includes(word))
}

/** What a recording says of each function, step by step and rewrite by rewrite. */
export class History {
  readonly functions: FunctionNames
  readonly wholeRun: WholeRun
  private readonly snapshots = new Cache<string, Snapshot>(
    CACHED_TEXT,
    ({ code }) => code.text.length + 1000,
    FEWEST_SNAPSHOTS,
  )
  private readonly replays = new Cache<string, Replay>(16)
  private readonly lineages = new Cache<string, Lineage>(4)
  private readonly inferredIds: InferredIds
  private readonly memos = new Map<object, object>()

  /** `beforeReading` lets a recorder that has not reached a function yet write it first. */
  constructor(
    readonly read: Reader,
    private readonly beforeReading: (part: number) => void = () => {},
  ) {
    this.inferredIds = new InferredIds(read)
    this.functions = new FunctionNames(read)
    this.wholeRun = new WholeRun(read, (part) => this.functions.nameOf(part))
  }

  /** The part of each function that has a body. */
  get definitions(): ReadonlyMap<string, number> {
    return this.functions.all
  }

  /** Call it when steps were discarded. */
  forget(): void {
    this.snapshots.clear()
    this.replays.clear()
    this.lineages.clear()
    this.inferredIds.forget()
    this.memos.clear()
    this.wholeRun.forget()
  }

  part(name: string): number {
    const part = this.definitions.get(name)
    if (part === undefined) throw noSuchFunction(name, this.definitions.keys())
    this.beforeReading(part)
    return part
  }

  names(filter = ''): string[] {
    const matches = matcherFor(filter)
    return [...this.definitions.keys()].filter((name) => matches(name) || matches(demangle(name)))
  }

  functionRows(names: readonly string[]): FunctionRow[] {
    const { read, definitions } = this
    const troubled = read.functionsWithProblems()
    return names.map((name) => {
      const { id, module, knownUntil } = read.part(definitions.get(name) ?? 0)
      const sizes = read.sizes(id)
      const complete = knownUntil === null
      return { name, module, complete, ...sizes, size: complete ? sizes.size : null, hasProblems: troubled.has(name) }
    })
  }

  timeline(name: string): StepRow[] {
    return functionSteps(this.read, this.read.part(this.part(name)))
  }

  formAt(name: string, step: number): Form {
    const { read } = this
    const part = read.part(this.part(name))
    return formOf(part, step, read.state(part.id, step), read.lastWhole(part.module, step))
  }

  /** The whole step whose module tells what the function's `#3` and `!12` hold after `step`, if there is one. */
  moduleStep(name: string, step: number): number | null {
    const { read } = this
    return this.formAt(name, step) === 'module' ? read.lastWhole(read.part(this.part(name)).module, step) : null
  }

  /** Why the function has no text after `step`, as a sentence without its stop; null if it has one. */
  whyMissing(name: string, step: number): string | null {
    if (this.formAt(name, step) !== 'missing') return null
    const part = this.read.part(this.part(name))
    return `'${name}' ${whyMissing(part, step, this.read.state(part.id, step))}`
  }

  rewrites(name: string, step: number, offset: number, limit: number): Page<RewriteRow> {
    const replay = this.replay(name, step)
    const rows = replay.rewrites.slice(offset, offset + limit).map((_, index) => replay.row(offset + index))
    return { total: replay.rewrites.length, rows }
  }

  rewrite({ function: name, step, rewrite }: Position): Rewrite | null {
    const replay = this.replay(name, step)
    return rewrite !== null && rewrite < replay.rewrites.length ? replay.details(rewrite) : null
  }

  /** The nearest position that exists. */
  clamp(at: Position): Position {
    const step = Math.min(at.step, this.read.lastStep())
    const count = at.rewrite === null || step < at.step ? 0 : this.replay(at.function, step).rewrites.length
    return { function: at.function, step, rewrite: count === 0 ? null : Math.min(at.rewrite ?? 0, count - 1) }
  }

  /** Before the step, or before the one rewrite. */
  previous(position: Position): Position {
    const at = this.clamp(position)
    return at.rewrite ? { ...at, rewrite: at.rewrite - 1 } : { ...at, step: Math.max(0, at.step - 1), rewrite: null }
  }

  /** Whether it is before its step's last rewrite. That one ends with the stored version, so it needs no replay. */
  isPartWay(at: Position): at is Position & { rewrite: number } {
    return at.rewrite !== null && at.rewrite < this.replay(at.function, at.step).rewrites.length - 1
  }

  snapshot(position: Position): Snapshot {
    const at = this.clamp(position)
    const { function: name, step } = at
    const part = this.part(name)
    if (this.isPartWay(at)) {
      return this.cached(`${part} ${step} ${at.rewrite}`, () => {
        const listing = this.replay(name, step).after(at.rewrite + 1)
        const { text, ids } = listing.render()
        return readVersion(text.trimEnd(), ids)
      })
    }
    const missing = this.whyMissing(name, step)
    if (missing)
      return { key: missing, code: highlight(Buffer.from(`; ${missing.replaceAll('\n', ' ')}`)), ids: NO_IDS }
    const newest = this.read.state(part, step)
    return this.cached(`${part} ${newest?.step} ${newest?.version}`, () => {
      const state = this.read.functionState(part, step)
      if (!state) throw new Error(`'${name}' has no body at step ${step}`)
      return this.inferredIds.version(part, state)
    })
  }

  /** The step's rewrites outside any function, and then those in this one. */
  replay(name: string, step: number): Replay {
    const part = this.part(name)
    const make = (pass: string | undefined): Replay =>
      new Replay(
        step,
        pass ? [OUTSIDE_FUNCTIONS, part].flatMap((owner) => this.read.rewrites(step, owner)) : [],
        () => this.snapshot({ function: name, step: step - 1, rewrite: null }),
        (rule) => this.read.ruleSummary(pass ?? '', rule),
      )
    const pass = this.read.step(step)?.pass
    return pass ? this.replays.get(`${part} ${step}`, () => make(pass)) : make(undefined)
  }

  lineage(name: string): Lineage {
    const part = this.part(name)
    return this.lineages.get(`${part} ${this.read.lastChange(part, this.read.lastStep())}`, () => {
      const lineage = new Lineage()
      for (const { step, changed } of this.timeline(name)) {
        const before = changed ? this.read.functionState(part, step - 1) : null
        if (before?.ids) lineage.addStep(this.replay(name, step).rewrites, before.ids.limit)
      }
      return lineage
    })
  }

  /** The local that stands for `id` at a position: itself, or a new instruction that replaced it, or the reverse. */
  follow(at: Position, id: number): number {
    const { order, argumentCount } = this.snapshot(at).ids
    const exists = (local: number): boolean => local <= argumentCount || order.includes(local)
    return exists(id) ? id : (this.lineage(at.function).of(id).find(exists) ?? id)
  }

  /** The name by which to ask for the function that IR calls `symbol` in the module of `at`. */
  namesake(at: Position, symbol: string): string {
    const { read } = this
    const module = at.function === WHOLE_MODULE ? read.moduleOf(at.step) : read.part(this.part(at.function)).module
    return this.functions.within(module, symbol) ?? symbol
  }

  /** The one instance of a class in which a feature keeps what it has worked out, until `forget`. */
  memo<Memo extends object>(Kind: new () => Memo): Memo {
    if (!this.memos.has(Kind)) this.memos.set(Kind, new Kind())
    return this.memos.get(Kind) as Memo
  }

  private cached(key: string, make: () => Operand): Snapshot {
    return this.snapshots.get(key, () => ({ key, ...make() }))
  }
}
