import { VERDICTS, type StepVerdict } from '../../../shared/model/check'
import type { ReportVerdict } from '../../report/model'
import type { History } from '../history/history'
import type { StepChoice } from './step-choice'

export function reportVerdict({ read, functions }: History, stored: StepVerdict): ReportVerdict {
  const { step, verdict, reason, counterexample: example } = stored
  const row = read.step(step)
  const name = stored.function ?? (row?.unit ? functions.nameOf(row.unit) : null)
  const counterexample = example && { function: example.function, args: example.args, setting: example.setting }
  return { function: name, step, pass: row?.pass ?? '', verdict, reason, counterexample }
}

/** On the chosen steps that may have changed the chosen functions, or with none chosen, any. The worst come first. */
export function verdictsOn(history: History, chosen: string[], steps: StepChoice): ReportVerdict[] {
  const rows = chosen.flatMap((name) => history.timeline(name).filter(({ changed }) => changed !== false))
  const theirs = new Set(rows.map(({ step }) => step))
  const isOnChosen = ({ step, function: name }: StepVerdict): boolean =>
    chosen.length === 0 || (name === null ? theirs.has(step) : chosen.includes(name))
  return history.read.verdicts
    .all()
    .filter((each) => steps.has(each.step) && isOnChosen(each))
    .sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict))
    .map((each) => reportVerdict(history, each))
}
