/** One step of a saved recording: its text, or the command that prints it. */
import { symbolOf } from '../../../shared/display/names'
import { irStepNumber, stepNumber, textAfter } from '../history/step-text'
import { withTimeline } from '../timeline'
import { finish, type Task } from '../work'

/** As `textAfter`, but a module that a recorded command left out is got by running that again. */
export function fetchTextAfter(
  path: string,
  { step: written, function: name, trust }: { step: string; function?: string; trust?: boolean },
  task: Task,
): Promise<Buffer> {
  return withTimeline(path, trust, ({ history, recorded }) => {
    if (recorded && name === undefined) return recorded.moduleAt(irStepNumber(history, written), task)
    const step = stepNumber(history, written)
    if (recorded && name !== undefined && recorded.lacks([symbolOf(name)]) && history.whyMissing(name, step)) {
      throw new Error(
        `the dumps of '${name}' are not in the recording yet; "irscope fetch ${path} -f ${name}" adds them`,
      )
    }
    return finish(textAfter(history, written, name), task.onProgress)
  })
}

/** The shell command that prints the module after a step. */
export function commandForStep(path: string, written: string): Promise<string> {
  return withTimeline(path, false, ({ history, recorded }) => {
    const command = recorded?.commandFor(irStepNumber(history, written))
    if (command) return command
    throw new Error(`no command prints step ${written}: it is not a pass that a recorded tool ran on LLVM IR`)
  })
}
