import type { AlignedStep, FunctionVerdict, RunStep } from '../../shared/changes'
import { counted } from '../../shared/format'
import { alignRuns, compareRuns, type Runs } from '../service/compare/runs'
import { stepPair } from '../service/diff/steps'
import { readRecording } from '../service/saved'
import { finish } from '../service/work'
import { optionsOf, type DiffFlags } from './diff'
import { columns, Exit, say, showProgress, writeJson, writeLines } from './terminal'
import { DEFAULT_STYLE, writeDiff } from './unified'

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
  const options = optionsOf(flags)
  const { functions, coverage } = finish(compareRuns(runs, options, flags.function), showProgress)
  const name = flags.function
  const steps = name === undefined ? undefined : finish(alignRuns(runs, name, options), showProgress)
  const differing = functions.filter(({ verdict }) => verdict in VERDICTS)
  if (flags.json) writeJson({ functions, steps, coverage })
  else if (name !== undefined && steps) {
    writeLines(
      columns('lll', [
        ['first run', 'second run', ''],
        ...steps.map((row) => [...sides(row), row.same ? 'same' : 'differs']),
      ]),
    )
    const parting = functions[0].firstDifference
    if (parting) {
      const [before, after] = [parting.mainAt, parting.otherAt].map((step, run) => ({ history: runs[run], step }))
      writeLines(['', `They part at steps ${before.step} and ${after.step}:`])
      writeDiff(name, stepPair(before, after, options).compare(name).diff(), DEFAULT_STYLE)
    }
  } else {
    const rows = differing.map((each) => [each.function, VERDICTS[each.verdict] ?? '', ...sides(each.firstDifference)])
    if (rows.length > 0)
      writeLines(columns('llll', [['function', 'verdict', 'first run parts at', 'second run'], ...rows]))
    const same = functions.filter(({ verdict }) => verdict === 'same')
    say(`${same.length} of ${counted(functions.length, 'function')} are the same at every step`)
  }
  if (coverage.notice) say(coverage.notice)
  if (differing.length > 0) process.exitCode = Exit.No
  else if (coverage.incomplete === coverage.functions && coverage.functions > 0) process.exitCode = Exit.Failed
}

function sides(row: AlignedStep | null): string[] {
  const spell = (step: RunStep | null): string => (step ? `${step.step} ${step.pass}` : row ? '-' : '')
  return [spell(row?.main ?? null), spell(row?.other ?? null)]
}
