import { counted, grouped } from '../../shared/display/format'
import type { AlignedStep, FunctionVerdict, RunStep } from '../../shared/model/changes'
import { alignRuns, compareRuns, type Runs } from '../service/compare/runs'
import { stepPair } from '../service/diff/steps'
import { readRecording } from '../service/saved'
import { finish } from '../service/work'
import { optionsOf, type DiffFlags } from './diff'
import { columns, Exit, say, showProgress, write, writeJson, writeLines } from './terminal'
import { DEFAULT_STYLE, unified } from './unified'

/** Those that tell a difference. */
const VERDICTS: Partial<Record<FunctionVerdict['verdict'], string>> = {
  differs: 'differs',
  rejoins: 'ends the same',
  'only-main': 'only in the first',
  'only-other': 'only in the second',
}

export function compare(first: string, second: string, flags: DiffFlags): void {
  readRecording(first, (main) => readRecording(second, (other) => report([main, other], flags)))
}

function report(runs: Runs, flags: DiffFlags): void {
  const [name, options] = [flags.function, optionsOf(flags)]
  const { functions, coverage } = finish(compareRuns(runs, options, name), showProgress)
  const steps = name === undefined ? undefined : finish(alignRuns(runs, name, options), showProgress)
  if (flags.json) writeJson({ functions, steps, coverage })
  else if (steps) writeSteps(runs, functions[0], steps, flags)
  else writeVerdicts(functions)
  if (coverage.notice) say(coverage.notice)
  if (functions.some(({ verdict }) => verdict in VERDICTS)) process.exitCode = Exit.No
  else if (functions.some(({ verdict }) => verdict === 'unknown')) process.exitCode = Exit.Failed
}

function writeVerdicts(functions: FunctionVerdict[]): void {
  const both = (row: AlignedStep | null): string => (row ? `${spell(row.main)} / ${spell(row.other)}` : '')
  const rows = functions.flatMap((each) => {
    const verdict = VERDICTS[each.verdict]
    return verdict ? [[each.function, verdict, both(each.firstDifference), both(each.firstOutlineDifference)]] : []
  })
  const titles = ['function', 'verdict', 'first difference', 'first with other instructions']
  if (rows.length > 0) writeLines(columns('llll', [titles, ...rows]))
  const [same, unknown] = ['same', 'unknown'].map((kind) => functions.filter(({ verdict }) => verdict === kind).length)
  const rest = unknown > 0 ? `; unknown: ${grouped(unknown)}` : ''
  say(`the same at every step: ${grouped(same)} of ${counted(functions.length, 'function')}${rest}`)
}

function writeSteps(runs: Runs, verdict: FunctionVerdict, steps: AlignedStep[], flags: DiffFlags): void {
  const state = (row: AlignedStep): string =>
    row.uncertain ? 'not dumped in full' : row.same ? 'same' : row.sameOutline ? 'differs in details' : 'differs'
  const rows = steps.map((row) => [spell(row.main), spell(row.other), state(row)])
  writeLines(columns('lll', [['first run', 'second run', ''], ...rows]))
  if (!verdict.firstDifference) return
  const { mainAt, otherAt } = verdict.firstDifference
  const pair = stepPair({ history: runs[0], step: mainAt }, { history: runs[1], step: otherAt }, optionsOf(flags))
  writeLines(['', `They part at steps ${mainAt} and ${otherAt}:`])
  write(unified(verdict.function, pair.compare(verdict.function).diff(), DEFAULT_STYLE))
}

const spell = (step: RunStep | null): string => (step ? `${step.step} ${step.pass}` : '-')
