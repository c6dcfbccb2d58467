/** Checking the steps of a saved recording, as the command line does. */
import type { StepVerdict } from '../../../shared/model/check'
import { stampOf } from '../destination'
import { irStepNumber } from '../history/step-text'
import { fetchToFile } from '../record/fetch-to-file'
import { updateRecording } from '../saved'
import { withTimeline } from '../timeline'
import type { Task } from '../work'
import { StepChecker, type StepCheckOptions } from './steps'

export interface CheckedSteps {
  /** As written. Without it, every step is judged. */
  step?: string
  function?: string
  rewrite?: number
  trust?: boolean
}

export interface NamedVerdict extends StepVerdict {
  pass: string
  /** What the pass ran on; null for the module. */
  unit: string | null
}

/** Gives each verdict as it comes. */
export function checkRecording(
  path: string,
  { step, function: name, rewrite, trust }: CheckedSteps,
  options: StepCheckOptions,
  task: Task,
  onVerdict: (verdict: NamedVerdict) => void,
): Promise<void> {
  return withTimeline(path, trust, async ({ history, recorded }) => {
    const checker = new StepChecker(history, recorded, task)
    const verdicts =
      step === undefined
        ? checker.checkEach(checker.changingSteps(name), name, options)
        : [await checker.check({ step: irStepNumber(history, step), function: name, rewrite }, options)]
    for await (const verdict of verdicts) {
      const { pass, scope, unit, functions } = history.wholeRun.rows()[verdict.step]
      onVerdict({
        ...verdict,
        pass,
        unit: scope === 'module' ? null : scope === 'loop' ? (functions.at(0) ?? unit) : unit,
      })
    }
  })
}

/** An outline does not tell which steps changed anything, so this adds the dumps that do, where it may. */
export async function fetchForCheck(path: string, { function: name, trust }: CheckedSteps, task: Task): Promise<void> {
  const command = await withTimeline(path, trust, ({ recorded }) => recorded)
  if (!command?.origin.fetched || command.origin.onlyStepsOf || !command.trusted) return
  await fetchToFile(path, { names: name === undefined ? [] : [name], all: name === undefined, trust }, task)
}

/** Gives a function that stores verdicts in the recording, unless that has been replaced meanwhile. */
export function verdictSaver(path: string): (verdicts: readonly StepVerdict[]) => Promise<void> {
  const stamp = stampOf(path)
  return (verdicts) =>
    updateRecording(path, (recording) => {
      if (stampOf(path) !== stamp) throw new Error(`${path} has changed meanwhile`)
      for (const verdict of verdicts) recording.verdicts.put(verdict)
    })
}
