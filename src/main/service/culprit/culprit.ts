/** Finds the step that broke a program. */
import type { Counterexample } from '../../../shared/model/check'
import type { CulpritRequest, CulpritResult } from '../../../shared/model/culprit'
import type { Timeline } from '../timeline'
import type { Task } from '../work'
import { runAlone, type Replay } from './alone'
import { findDivergence } from './divergence'
import { halve, hidingStep } from './halving'
import { guiltyRewrite } from './rewrite'
import { CulpritSearch, type Finding } from './search'
import { sweep } from './sweep'
import { searchByTest } from './test-command'

const NOTHING = {
  step: null,
  function: null,
  args: null,
  counterexample: null,
  divergence: null,
  hiddenBy: null,
  needsPipeline: null,
  rewrite: null,
  counter: null,
  bisectLimit: null,
}

/** It never writes to the recording. It throws `Untrusted` if it must run a command that was recorded elsewhere. */
export async function findCulprit(timeline: Timeline, request: CulpritRequest, task: Task): Promise<CulpritResult> {
  if (request.args !== undefined && request.function === undefined) throw new Error('arguments need a function')
  if (request.function !== undefined) timeline.history.part(request.function)
  const search = await CulpritSearch.start(timeline, request, task)
  return conclude(search, request.test ? await searchByTest(search, request.test) : await searchByRuns(search))
}

/** The same account of a step that a check has refuted. */
export async function accuseStep(
  timeline: Timeline,
  step: number,
  shown: Counterexample,
  task: Task,
): Promise<CulpritResult> {
  const search = await CulpritSearch.start(timeline, {}, task)
  return conclude(search, search.accuse(step, shown))
}

async function conclude(search: CulpritSearch, finding: Finding): Promise<CulpritResult> {
  const { step = null, counterexample } = finding
  const details = step !== null && counterexample ? await explain(search, step, counterexample) : {}
  const row = step === null ? null : search.rows[step]
  const place = {
    pass: row?.pass ?? null,
    scope: row?.scope ?? null,
    unit: row?.functions.length === 1 ? row.functions[0] : null,
  }
  return { ...NOTHING, ...place, ...finding, ...details, notes: search.notes, runs: search.runs }
}

async function searchByRuns(search: CulpritSearch): Promise<Finding> {
  const { history, request, notes } = search
  const { read } = history
  if (read.module().damaged)
    return { verdict: 'unknown', reason: 'Some of the file could not be read, so it cannot run.' }
  const modules =
    request.function === undefined
      ? read.modules().map(({ id }) => id)
      : [read.part(history.part(request.function)).module]
  const ends: Finding[] = []
  for (const module of modules) {
    const finding = await halve(search, module)
    if (finding.verdict === 'found' || finding.verdict === 'source-ub') return finding
    ends.push(finding)
  }
  const swept = await sweep(search)
  if (swept.verdict === 'found') return { ...swept, hiddenBy: await hiddenBy(search, swept) }
  if (swept.step !== undefined) return swept

  const crash = read.failures().at(0)
  if (crash) notes.push(`The compiler failed at ${search.nameStep(crash.id)}, which has no result to check.`)
  if (search.rows.some(({ scope }) => scope === 'machine'))
    notes.push('Machine code is not run. A test command of your own covers it.')
  const worst =
    ends.find(({ step }) => step !== undefined) ?? ends.find(({ verdict }) => verdict === 'unknown') ?? ends[0]
  const isClear = worst.verdict === 'none' || (swept.verdict === 'none' && worst.step === undefined)
  return { ...worst, verdict: isClear ? 'none' : 'unknown', reason: `${worst.reason} ${swept.reason}` }
}

async function hiddenBy(
  search: CulpritSearch,
  { step = null, counterexample }: Finding,
): Promise<CulpritResult['hiddenBy']> {
  const hider = step !== null && counterexample ? await hidingStep(search, step, counterexample) : null
  if (hider === null) return null
  search.notes.push(`A later pass hides the fault: after ${search.nameStep(hider)}, this input is right again.`)
  return { step: hider, pass: search.rows[hider].pass }
}

/** What more can be said of a step that is known to be wrong. */
async function explain(search: CulpritSearch, step: number, shown: Counterexample): Promise<Partial<CulpritResult>> {
  const pair = await search.around(step)
  if (!pair) return {}
  const [before, after] = pair
  const replay: Replay = (source, target) => search.replay(source, target, shown)
  search.show('Finding the first value that differs', 2)
  const divergence = await findDivergence(before, after, shown, search.task.signal)
  return {
    divergence,
    rewrite: await guiltyRewrite(
      search,
      step,
      divergence?.after.function,
      async (...pair) => !!(await replay(...pair)).counterexample,
    ),
    ...(await runAlone(search, step, before, replay)),
  }
}
