import type { StepRow } from '../../../shared/model/timeline'
import type { Reader } from '../../store/reader'
import type { Work } from '../work'

/** A step, with where it ran. */
export interface PlacedStep extends StepRow {
  run: number
  /** Those that it ran on or in; none for the module. */
  functions: readonly string[]
}

const PAGE = 5000
const OUTCOMES = [false, true, null]
const NO_FUNCTIONS: readonly string[] = []

/** Every step of a recording, in memory. While the recording grows, only the new steps and the outcomes are read. */
export class WholeRun {
  private steps: PlacedStep[] = []
  private changes = new Map<number, string[]>()
  private revision = -1
  /** So that many steps share one string, or one list. */
  private readonly passes = new Map<string, string>()
  private readonly lists = new Map<number, string[]>()

  constructor(
    private readonly read: Reader,
    private readonly nameOf: (part: number) => string,
  ) {}

  /** Call it when steps were discarded. */
  forget(): void {
    this.steps = []
    this.lists.clear()
    this.revision = -1
  }

  /** A step's number is its index. */
  rows(): readonly PlacedStep[] {
    if (this.revision === this.read.revision()) return this.steps
    while (this.readNewSteps());
    this.readOutcomes()
    this.revision = this.read.revision()
    return this.steps
  }

  /** Afterwards, `rows` has little to do. */
  *load(): Work {
    const total = this.read.lastStep()
    while (this.readNewSteps()) yield { label: 'Reading the steps', done: this.steps.length, total }
    this.rows()
  }

  /** The functions that a step changed; where that is not known, those that it may have changed. */
  changedBy(step: number): string[] {
    return this.changes.get(step) ?? []
  }

  private readNewSteps(): boolean {
    const { read, steps, passes } = this
    const found = read.steps(steps.length - 1, PAGE)
    for (const { id, run, pass, stage, scope, unit, label, skipped } of found) {
      if (id !== steps.length) throw read.damaged(`step ${steps.length} is missing`)
      if (!passes.has(pass)) passes.set(pass, pass)
      let functions = unit === null ? NO_FUNCTIONS : this.listOf(unit)
      if (scope === 'component' && unit === null) functions = read.members(id).map(this.nameOf)
      steps.push({
        step: id,
        pass: passes.get(pass) ?? pass,
        stage,
        scope,
        unit: label ?? functions[0] ?? '',
        form: 'fragment',
        changed: null,
        size: 0,
        sizeChange: 0,
        rewriteCount: 0,
        remarkCount: 0,
        skipped,
        failure: null,
        run,
        functions,
      })
    }
    return found.length === PAGE
  }

  private readOutcomes(): void {
    const { read, steps } = this
    const outcomes = read.outcomes()
    const states = read.sizeChanges()
    const sizes = new Map<number, number>()
    this.changes = new Map()
    let total = 0
    let next = 0
    for (const row of steps) {
      const outcome = Number(outcomes[row.step])
      row.changed = row.step > 0 && (OUTCOMES[outcome & 3] ?? null)
      row.form = outcome & 4 ? 'module' : 'fragment'
      row.sizeChange = 0
      const names: string[] = []
      for (; next < states.length && states[next].step <= row.step; next++) {
        const { part, size, changed } = states[next]
        if (changed !== false && changed === row.changed) names.push(this.nameOf(part))
        if (size === null) continue
        const before = sizes.get(part)
        sizes.set(part, size)
        total += size - (before ?? 0)
        // A function that is seen for the first time was there all along, unless a pass on the module made it.
        if (before !== undefined || (changed && row.scope === 'module')) row.sizeChange += size - (before ?? 0)
      }
      row.size = total
      if (names.length > 0) this.changes.set(row.step, names)
    }
    for (const { id, failure } of read.failures()) steps[id].failure = failure
    for (const { step, count } of read.remarkCounts()) if (steps[step]) steps[step].remarkCount = count
    for (const { step, count } of read.rewriteCounts()) if (steps[step]) steps[step].rewriteCount = count
  }

  private listOf(part: number): string[] {
    let list = this.lists.get(part)
    if (!list) this.lists.set(part, (list = [this.nameOf(part)]))
    return list
  }
}
