import type { Position } from '../../../shared/api'
import { Cache } from '../../../shared/cache'
import type { Code, Diff } from '../../../shared/code'
import type { Inspection } from '../../../shared/inspection'
import type { FunctionRow, Page, Rewrite, RewriteRow, StepRow } from '../../../shared/timeline'
import { diffCode } from '../../diff/diff'
import type { Ids } from '../../store/ids'
import type { Reader } from '../../store/reader'
import { OUTSIDE_FUNCTIONS } from '../../store/rows'
import { noSuchFunction } from '../errors'
import { functionCode } from './function-code'
import { Lineage } from './lineage'
import { Replay } from './replay'

/** A function at one position. */
export interface Snapshot {
  /** Equal for positions at which the function is the same. */
  key: string
  code: Code
  ids: Ids
}

/** In characters. */
const CACHED_TEXT = 12e6

/** What a recording says of each function, step by step and rewrite by rewrite. */
export class History {
  /** The part of each function that has a body. */
  readonly definitions: ReadonlyMap<string, number>
  private readonly snapshots = new Cache<string, Snapshot>(CACHED_TEXT, ({ code }) => code.text.length + 1000)
  private readonly replays = new Cache<string, Replay>(16)
  private readonly lineages = new Cache<string, Lineage>(4)

  /** `beforeReading` lets a recorder that has not reached a function yet write it first. */
  constructor(
    readonly read: Reader,
    private readonly beforeReading: (part: number) => void = () => {},
  ) {
    this.definitions = read.definitions()
  }

  /** Call it when steps were discarded. */
  forget(): void {
    this.snapshots.clear()
    this.replays.clear()
    this.lineages.clear()
  }

  part(name: string): number {
    const part = this.definitions.get(name)
    if (part === undefined) throw noSuchFunction(name, this.definitions.keys())
    this.beforeReading(part)
    return part
  }

  /** Those whose name holds every word of the filter, in any case. */
  names(filter = ''): string[] {
    const words = filter
      .toLowerCase()
      .split(/[\s@]+/)
      .filter(Boolean)
    return [...this.definitions.keys()].filter((name) => words.every((word) => name.toLowerCase().includes(word)))
  }

  functionRows(names: readonly string[]): FunctionRow[] {
    const troubled = this.read.functionsWithProblems()
    return names.map((name) => ({
      name,
      ...this.read.sizes(this.definitions.get(name) ?? 0),
      hasProblems: troubled.has(name),
    }))
  }

  timeline(name: string): StepRow[] {
    let size = 0
    return this.read.stepsOf(this.part(name)).map((step) => {
      const { id, pass, stage, rewriteCount, skipped, failure } = step
      const sizeChange = id === 0 ? 0 : (step.size ?? size) - size
      size = step.size ?? size
      const changed = step.changed === null ? null : id > 0 && step.size !== null
      return { step: id, pass, stage, changed, size, sizeChange, rewriteCount, skipped, failure }
    })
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

  diff(at: Position): Diff {
    const before = this.snapshot(this.previous(at))
    return diffCode(before.code, this.snapshot(at).code)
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
      return this.cached(`${part} ${step} ${at.rewrite}`, () =>
        this.replay(name, step)
          .after(at.rewrite + 1)
          .render(),
      )
    }
    return this.cached(`${part} ${this.read.lastChange(part, step)}`, () => {
      const state = this.read.functionState(part, step)
      if (!state) throw new Error(`'${name}' has no body at step ${step}`)
      return { text: state.text.toString().trimStart(), ids: state.ids }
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
        if (before) lineage.addStep(this.replay(name, step).rewrites, before.ids.limit)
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

  /** Where a copy that exists at `at` came from. */
  origin(at: Position, id: number): Inspection['original'] {
    for (const { step, rewriteCount } of this.timeline(at.function)) {
      if (step > at.step || rewriteCount === 0) continue
      for (const [, , , , { copies } = {}] of this.replay(at.function, step).rewrites) {
        const pair = copies?.pairs.find(([copy]) => copy === id)
        if (copies && pair) return { function: copies.function, step: step - 1, id: pair[1] }
      }
    }
    return null
  }

  private cached(key: string, make: () => { text: string; ids: Ids }): Snapshot {
    return this.snapshots.get(key, () => {
      const { text, ids } = make()
      return { key, code: functionCode(text.trimEnd(), ids), ids }
    })
  }
}
