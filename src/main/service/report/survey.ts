/** What a report needs to know of all its functions, before it shows any. */
import type { FunctionRow } from '../../../shared/model/timeline'
import type { Report, ReportPass } from '../../report/model'
import type { Reader } from '../../store/reader'
import { OUTSIDE_FUNCTIONS, type Step } from '../../store/rows'
import type { History } from '../history/history'
import type { Work } from '../work'
import type { StepChoice } from './step-choice'

const BATCH = 500

export interface SurveyedFunction extends FunctionRow {
  /** How many of the chosen steps changed it, and whether one failed on it. */
  events: number
  hasFailure: boolean
}

export interface Survey {
  /** As chosen; or for the module, those that the chosen steps changed most often come first. */
  functions: SurveyedFunction[]
  passes: ReportPass[]
  totals: Report['totals']
}

export function* survey(history: History, chosen: string[], steps: StepChoice): Work<Survey> {
  const { read } = history
  const names = chosen.length > 0 ? [...new Set(chosen)] : history.names()
  const parts = names.map((name) => history.part(name))
  const stages = read.stages()
  const newTally = (pass: string, finished = true): Tally => {
    return { pass, finished, changing: new Set(), failing: new Set(), sizeChange: 0 }
  }
  /** By stage; or for a real tool, by pass. */
  const tallies = new Map<number | string, Tally>(
    stages.map(({ pass, lastStep }, stage) => [stage, newTally(pass, lastStep !== null)]),
  )
  function tallyOf({ stage, pass }: Step): Tally {
    const tally = tallies.get(stage ?? pass) ?? newTally(pass)
    tallies.set(stage ?? pass, tally)
    return tally
  }

  const covered = new Set<number | null>([null, ...parts])
  const failures = read.failures().flatMap(({ id }) => read.step(id) ?? [])
  for (const step of failures) if (covered.has(step.unit)) tallyOf(step).failing.add(step.id)
  const failed = new Set(failures.filter(({ id }) => steps.has(id)).map(({ unit }) => unit))

  const functions: SurveyedFunction[] = []
  for (let start = 0; start < names.length; start += BATCH) {
    for (const row of history.functionRows(names.slice(start, start + BATCH))) {
      const part = parts[functions.length]
      let events = 0
      for (const { step, sizeChange } of changesOf(read, part)) {
        const tally = tallyOf(step)
        tally.changing.add(step.id)
        tally.sizeChange += sizeChange
        if (steps.has(step.id)) events++
      }
      functions.push({ ...row, events, hasFailure: failed.has(part) })
      yield { label: 'Summing up the functions', done: functions.length, total: names.length }
    }
  }
  if (chosen.length === 0) functions.sort((a, b) => Number(b.complete) - Number(a.complete) || b.events - a.events)

  const rewrites = read.rewritesByStage(chosen.length > 0 ? parts : [OUTSIDE_FUNCTIONS, ...parts])
  const passes = Array.from(tallies, ([key, { pass, finished, changing, failing, sizeChange }]) => {
    const count = rewrites.find(({ stage }) => stage === key)?.rewrites ?? 0
    return { pass, finished, changingSteps: changing.size, rewrites: count, failures: failing.size, sizeChange }
  })
  if (stages.length === 0)
    passes.sort((a, b) => b.failures - a.failures || Math.abs(b.sizeChange) - Math.abs(a.sizeChange))
  const known = functions.filter(({ size }) => size !== null)
  const totals = {
    functions: functions.length,
    inputSize: known.reduce((sum, row) => sum + (row.inputSize ?? 0), 0),
    size: known.reduce((sum, row) => sum + (row.size ?? 0), 0),
    changingSteps: passes.reduce((sum, pass) => sum + pass.changingSteps, 0),
  }
  return { functions, passes, totals }
}

/** The steps that changed a function, with sizes in LLVM IR. It is much quicker than a timeline, most of which is idle. */
function* changesOf(read: Reader, part: number): Generator<{ step: Step; sizeChange: number }> {
  let size: number | null = null
  for (const state of read.states(part)) {
    const before = size
    if (state.form !== 'machine') size = state.size ?? 0
    const step = state.changed && read.step(state.step)
    // A function that is seen for the first time was there all along, unless a pass on the module made it.
    if (step) yield { step, sizeChange: (size ?? 0) - (before ?? (step.scope === 'module' ? 0 : (size ?? 0))) }
  }
}

interface Tally extends Pick<ReportPass, 'pass' | 'finished' | 'sizeChange'> {
  changing: Set<number>
  failing: Set<number>
}
