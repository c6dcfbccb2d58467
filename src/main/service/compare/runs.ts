/** Two recordings of one program, function by function. */
import type { DiffOptions } from '../../../shared/api/changes'
import type { AlignedStep, FunctionVerdict, RunComparison, RunStep } from '../../../shared/model/changes'
import { align, walk } from '../../diff/sequences'
import { meaningsBetween, type RecordedPlace } from '../diff/definitions'
import { compareDirectly, isUncertain, placeAt } from '../diff/steps'
import { noSuchFunction } from '../errors'
import type { History } from '../history/history'
import type { Work } from '../work'
import { coverageOf, isFetched } from './coverage'

export type Runs = [main: History, other: History]

type Row = Omit<AlignedStep, 'same' | 'sameOutline' | 'uncertain'>

export function* compareRuns(runs: Runs, options: DiffOptions, only?: string): Work<RunComparison> {
  const all = [...new Set(runs.flatMap((history) => history.names()))]
  if (only !== undefined && !all.includes(only)) throw noSuchFunction(only, all)
  const names = only === undefined ? all : [only]
  const functions: FunctionVerdict[] = []
  for (const [done, name] of names.entries()) {
    functions.push(judge(runs, name, options))
    yield { label: 'Comparing the runs', done, total: names.length }
  }
  return { functions, coverage: coverageOf(runs, names) }
}

export function* alignRuns(runs: Runs, name: string, options: DiffOptions): Work<AlignedStep[]> {
  const rows = rowsOf(runs, name)
  const aligned: AlignedStep[] = []
  for (const [done, row] of rows.entries()) {
    aligned.push(compareAt(runs, name, row, options))
    yield { label: 'Aligning the runs', done, total: rows.length }
  }
  return aligned
}

function judge(runs: Runs, name: string, options: DiffOptions): FunctionVerdict {
  const found: FunctionVerdict = {
    function: name,
    verdict: 'same',
    firstDifference: null,
    firstOutlineDifference: null,
  }
  const lacking = runs.find((history) => !history.definitions.has(name))
  if (lacking)
    return {
      ...found,
      verdict: !isFetched(lacking, name) ? 'unknown' : lacking === runs[0] ? 'only-other' : 'only-main',
    }
  const rows = rowsOf(runs, name)
  const isKnown = runs.every((history) => isFetched(history, name))
  // A step that was not dumped in full is passed over only because a later one settles it.
  const last = isKnown ? compareAt(runs, name, rows[rows.length - 1], options) : null
  for (const row of isKnown ? rows : rows.slice(0, 1)) {
    const compared = (row === rows.at(-1) && last) || compareAt(runs, name, row, options)
    if (compared.uncertain) continue
    if (!compared.same) found.firstDifference ??= compared
    if (!compared.sameOutline) found.firstOutlineDifference = compared
    if (!compared.sameOutline) break
  }
  const endsSame = last?.same && !last.uncertain
  if (found.firstDifference) return { ...found, verdict: endsSame ? 'rejoins' : 'differs' }
  return { ...found, verdict: endsSame ? 'same' : 'unknown' }
}

/** The inputs, and then the steps that changed the function, paired by their pass where that can be done. */
function rowsOf(runs: Runs, name: string): Row[] {
  const [olds, news] = runs.map((history) => changingSteps(history, name))
  // So that `DCEPass` goes with `dce`.
  const keys = (steps: RunStep[]): string[] => steps.map(({ pass }) => pass.toLowerCase().replace(/pass\b|\W/g, ''))
  const pairs: [RunStep | null, RunStep | null][] = []
  let waiting = 0
  walk(align(keys(olds), keys(news)), olds.length, (old, now) => {
    // Steps that are left over on both sides share rows, since a pass can be renamed.
    if (old < 0 && waiting < pairs.length) pairs[waiting++][1] = news[now]
    else pairs.push([olds[old] ?? null, news[now] ?? null])
    if (now >= 0 && pairs[pairs.length - 1][1]) waiting = pairs.length
  })
  let [mainAt, otherAt] = [0, 0]
  return pairs.map(([main, other]) => {
    ;[mainAt, otherAt] = [main?.step ?? mainAt, other?.step ?? otherAt]
    return { main, other, mainAt, otherAt }
  })
}

function changingSteps(history: History, name: string): RunStep[] {
  if (!history.definitions.has(name)) return []
  return history.read
    .states(history.part(name))
    .filter(({ changed }, index) => index === 0 || changed !== false)
    .map(({ step, changed }) => ({ step, pass: changed === false ? 'input' : (history.read.step(step)?.pass ?? '') }))
}

function compareAt([main, other]: Runs, name: string, row: Row, options: DiffOptions): AlignedStep {
  const before = placeAt({ history: main, step: row.mainAt }, name)
  const after = placeAt({ history: other, step: row.otherAt }, name)
  const comparison = isSameText(before, after, options) ? null : compareDirectly(before, after, options)
  const changes = comparison?.changes() ?? []
  return {
    ...row,
    same: changes.length === 0,
    sameOutline: changes.every(({ kind }) => kind === 'changed'),
    uncertain: Boolean(comparison?.isUnknown) || [before, after].some(isUncertain),
  }
}

/** Nearly all versions of two runs are equal to the byte, and then only what their numbers stand for can differ. */
function isSameText(before: RecordedPlace, after: RecordedPlace, options: DiffOptions): boolean {
  const [old, text] = [before, after].map(({ history, at }) =>
    history.definitions.has(at.function) ? history.read.functionState(history.part(at.function), at.step)?.text : null,
  )
  if (!old || !text?.equals(old)) return false
  const meanings = meaningsBetween(before, after, options)
  return [...new Set(text.toString('latin1').match(/[!#]\d+/g))].every((reference) => {
    const number = Number(reference.slice(1))
    return typeof meanings(reference.startsWith('!') ? '!' : '#', number, number) === 'string'
  })
}
