import type { StepFilter, TreeQuery } from '../../../shared/api/steps'
import { Cache } from '../../../shared/cache'
import { isEventful, type FailedStep, type SizePoint, type TreeRow } from '../../../shared/model/step-tree'
import type { Page, Remark } from '../../../shared/model/timeline'
import { matcherFor, wordsOf, type History } from './history'
import { sizeChart } from './size-chart'
import { StepTree, toTreeRow, type Shown } from './step-tree'
import type { PlacedStep } from './whole-run'

/** The timeline of one function or of the whole recording: filtered, nested and paged. */
export class StepQueries {
  private readonly listings = new Cache<string, readonly PlacedStep[]>(1)
  private readonly trees = new Cache<string, StepTree>(1)
  private readonly shown = new Cache<string, Shown[]>(1)

  constructor(private readonly history: History) {}

  page(query: TreeQuery, offset: number, limit: number): Page<TreeRow> {
    const key = this.keyOf(query, query.fold, query.toggled)
    const shown = this.shown.get(key, () => this.tree(query).shown(new Set(query.toggled)))
    const rows = shown
      .slice(offset, offset + limit)
      .map((row) => toTreeRow(row, (step) => this.functionOf(query, step)))
    return { total: shown.length, rows }
  }

  reveal(query: TreeQuery, step: number): { toggled: string[]; index: number } | null {
    const toggled = new Set(query.toggled)
    const index = this.tree(query).reveal(step, toggled)
    return index === null ? null : { toggled: [...toggled], index }
  }

  next(
    filter: StepFilter,
    from: number,
    forward: boolean,
    eventful: boolean,
  ): { step: number; function: string | null } | null {
    const hasText = (row: PlacedStep): boolean =>
      filter.function === null ? this.history.wholeRun.changedBy(row.step).length > 0 : row.form !== 'missing'
    const stops = (row: PlacedStep): boolean =>
      (forward ? row.step > from : row.step < from) && (!eventful || isEventful(row, hasText(row)))
    const row = forward ? this.listed(filter).find(stops) : this.listed(filter).findLast(stops)
    return row ? { step: row.step, function: this.functionOf(filter, row) } : null
  }

  lastFailure(): FailedStep | null {
    const { history } = this
    const failed = history.read.failures().at(-1)
    if (!failed) return null
    const { step, pass, unit, functions } = history.wholeRun.rows()[failed.id]
    return { step, pass, unit, function: functions.at(0) ?? history.names('').at(0) ?? null }
  }

  chart(name: string | null, points: number): SizePoint[] {
    const { history } = this
    const known = name === null ? history.wholeRun.rows() : history.timeline(name)
    return sizeChart(known.slice(Math.max(0, known.findIndex(hasSize))), points)
  }

  remarks(
    name: string | null,
    step: number | null,
    filter: string,
    page: { offset: number; limit: number },
  ): Page<Remark> {
    const { history } = this
    const query = { part: name === null ? null : history.part(name), step, words: wordsOf(filter) }
    const { total, rows } = history.read.remarks(query, page.offset, page.limit)
    const named = rows.map(({ part, ...row }) => ({ ...row, function: part ? history.functions.nameOf(part) : null }))
    return { total, rows: named }
  }

  private keyOf({ function: name, passFilter, functionFilter }: StepFilter, ...more: unknown[]): string {
    return JSON.stringify([this.history.read.revision(), name, passFilter, functionFilter, more])
  }

  private functionOf({ function: name, functionFilter }: StepFilter, row: PlacedStep): string | null {
    if (name !== null) return name
    const changed = this.history.wholeRun.changedBy(row.step)
    const names = [...changed.filter((each) => row.functions.includes(each)), ...row.functions, ...changed]
    const { functions, read } = this.history
    const wanted = names.find(matcherFor(functionFilter))
    if (wanted !== undefined || row.scope !== 'module' || read.modules().length === 1) return wanted ?? null
    return functions.firstOf(read.moduleOf(row.step))
  }

  private tree(query: TreeQuery): StepTree {
    return this.trees.get(this.keyOf(query, query.fold), () => {
      const { read } = this.history
      const runs = read.runs()
      const labels = new Map(runs.map(({ id, module }) => [id, read.module(module).name]))
      const oneFunction = query.function !== null
      return new StepTree(this.listed(query), {
        fold: query.fold,
        oneFunction,
        groupsStartOpen: oneFunction || (query.passFilter + query.functionFilter).trim() !== '',
        runLabel: runs.length > 1 && !oneFunction ? (run) => labels.get(run) ?? '' : null,
      })
    })
  }

  private listed(filter: StepFilter): readonly PlacedStep[] {
    return this.listings.get(this.keyOf(filter), () => {
      const { history } = this
      const name = filter.function
      let rows = name === null ? history.wholeRun.rows() : this.placed(name)
      if (filter.passFilter.trim() !== '') {
        const passes = new Set([...new Set(rows.map((row) => row.pass))].filter(matcherFor(filter.passFilter)))
        rows = rows.filter((row) => passes.has(row.pass))
      }
      if (name !== null || filter.functionFilter.trim() === '') return rows
      const names = new Set(history.names(filter.functionFilter))
      const isWanted = (each: string): boolean => names.has(each)
      return rows.filter((row) => row.functions.some(isWanted) || history.wholeRun.changedBy(row.step).some(isWanted))
    })
  }

  private placed(name: string): PlacedStep[] {
    const functions = [name]
    return this.history.timeline(name).map((row) => ({ ...row, run: 0, functions }))
  }
}

const hasSize = (row: { size: number }): boolean => row.size > 0
