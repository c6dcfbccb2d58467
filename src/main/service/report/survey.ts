/** What a report needs to know of all its functions, before it shows any. */
import { commandText } from '../../llvm/command'
import type { FunctionRow } from '../../../shared/timeline'
import type { Report, ReportPass } from '../../report/model'
import { OUTSIDE_FUNCTIONS } from '../../store/rows'
import type { History } from '../history/history'
import { readOrigin } from '../record/origin'
import type { Work } from '../work'
import type { StepChoice } from './step-choice'

const BATCH = 500

export interface SurveyedFunction extends FunctionRow {
  /** How many of the chosen steps changed it or failed on it. */
  events: number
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
  const functions: SurveyedFunction[] = []
  for (let start = 0; start < names.length; start += BATCH) {
    for (const row of history.functionRows(names.slice(start, start + BATCH))) {
      let events = 0
      for (const { stage, pass, step, changed, failure, form, sizeChange } of history.timeline(row.name)) {
        if (!changed && failure === null) continue
        const tally = tallies.get(stage ?? pass) ?? newTally(pass)
        tallies.set(stage ?? pass, tally)
        if (changed) tally.changing.add(step)
        if (failure !== null) tally.failing.add(step)
        if (form !== 'machine') tally.sizeChange += sizeChange
        if (steps.has(step)) events++
      }
      functions.push({ ...row, events })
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

interface Tally extends Pick<ReportPass, 'pass' | 'finished' | 'sizeChange'> {
  changing: Set<number>
  failing: Set<number>
}

/** What made the steps, and the command that would again, where there is one. */
export function sourceOf({ read }: History): Report['source'] {
  const tool = read.tool()
  const origin = readOrigin(read)
  if (origin) return { kind: 'recorded', tool, command: commandText(origin.words), folder: origin.folder }
  if (read.holdsDumps()) return { kind: 'imported', tool, command: null, folder: null }
  const stages = read.stages()
  const passes = stages.map(({ pass }) => pass)
  const flags = stages.at(-1)?.overrideOptnone ? ['--override-optnone'] : []
  // No command makes a what-if.
  const command =
    passes.length === 0 || passes.includes('replace')
      ? null
      : commandText(['irscope', 'opt', read.module().name, '--passes', passes.join(','), ...flags])
  return { kind: 'built-in', tool, command, folder: null }
}
