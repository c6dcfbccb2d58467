import { extname } from 'node:path'
import type { FunctionRow } from '../../shared/timeline'
import { htmlReport } from '../report/page'
import type { PassSummary, Report, StageSummary } from '../report/report'
import { OUTSIDE_FUNCTIONS } from '../store/rows'
import { diffAt } from './diff/steps'
import type { History } from './history/history'
import { checkDestination, writeText, type Destination } from './output'
import type { Work } from './work'

const LISTED_PROBLEMS = 200

/** With no functions named, it covers the module, and starts with the functions that most steps changed. */
export function* writeReport(
  history: History,
  functions: readonly string[],
  destination: Omit<Destination, 'kind'>,
): Work {
  if (!['.html', '.htm'].includes(extname(destination.path).toLowerCase())) {
    throw new Error(`cannot write ${destination.path}: a report is an HTML file, so its name must end in .html`)
  }
  checkDestination({ ...destination, kind: 'text' })
  const page = htmlReport(yield* describe(history, [...new Set(functions)]))
  for (;;) {
    const next = page.next()
    if (next.done) return writeText(destination, next.value)
    yield { label: 'Writing the report', done: Math.floor(next.value * 100), total: 100 }
  }
}

function* describe(history: History, chosen: string[]): Work<Report> {
  const { read } = history
  const names = chosen.length > 0 ? chosen : history.names()
  const parts = names.map((name) => history.part(name))
  const functions = history.functionRows(names)
  if (chosen.length === 0) functions.sort(mostChangedFirst)
  const known = functions.filter((row) => row.size !== null)
  const inputSize = known.reduce((sum, row) => sum + (row.inputSize ?? 0), 0)
  const { name, notices } = read.module()
  return {
    name,
    notices,
    tool: read.tool(),
    problems: read.problems(0, LISTED_PROBLEMS),
    chosen: chosen.length > 0,
    inputSize,
    size: known.reduce((sum, row) => sum + (row.size ?? 0), 0),
    passes: read.holdsDumps() ? yield* summarizePasses(history, names) : [],
    stages: yield* summarizeStages(
      history,
      names,
      chosen.length > 0 ? parts : [OUTSIDE_FUNCTIONS, ...parts],
      inputSize,
    ),
    functions,
    timeline: (name) => history.timeline(name),
    diff: (name, step) => diffAt(history, { function: name, step, rewrite: null }),
    rewrites(name, step, limit) {
      const replay = history.replay(name, step)
      return replay.rewrites.slice(0, limit).map((_, index) => replay.details(index))
    },
  }
}

const mostChangedFirst = (a: FunctionRow, b: FunctionRow): number => b.changingSteps - a.changingSteps

function* summarizePasses(history: History, names: string[]): Work<PassSummary[]> {
  const passes = new Map<string, { steps: Set<number>; sizeChange: number }>()
  for (const [done, name] of names.entries()) {
    for (const { pass, step, changed, form, sizeChange } of history.timeline(name)) {
      if (!changed) continue
      const totals = passes.get(pass) ?? { steps: new Set(), sizeChange: 0 }
      passes.set(pass, totals)
      totals.steps.add(step)
      if (form !== 'machine') totals.sizeChange += sizeChange
    }
    yield { label: 'Summing up', done, total: names.length }
  }
  return Array.from(passes, ([pass, { steps, sizeChange }]) => ({ pass, changingSteps: steps.size, sizeChange })).sort(
    (a, b) => Math.abs(b.sizeChange) - Math.abs(a.sizeChange),
  )
}

function* summarizeStages(history: History, names: string[], parts: number[], inputSize: number): Work<StageSummary[]> {
  const stages = history.read.stages().map(({ pass, lastStep }) => ({
    pass,
    finished: lastStep !== null,
    changing: new Set<number>(),
    failing: new Set<number>(),
    sizeChange: 0,
  }))
  if (stages.length === 0) return []
  for (const [done, name] of names.entries()) {
    for (const { stage, step, changed, failure, sizeChange } of history.timeline(name)) {
      const totals = stages[stage ?? -1]
      if (!totals) continue
      if (changed) totals.changing.add(step)
      if (failure !== null) totals.failing.add(step)
      totals.sizeChange += sizeChange
    }
    yield { label: 'Summing up', done, total: names.length }
  }
  const rewrites = history.read.rewritesByStage(parts)
  let size = inputSize
  return stages.map(({ pass, finished, changing, failing, sizeChange }, index) => ({
    pass,
    finished,
    changingSteps: changing.size,
    failures: failing.size,
    rewrites: rewrites.find(({ stage }) => stage === index)?.rewrites ?? 0,
    size: (size += sizeChange),
  }))
}
