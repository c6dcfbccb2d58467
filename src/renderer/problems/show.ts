import type { Problem } from '../../shared/model/timeline'
import { panes } from '../state/panes.svelte'
import { selection } from '../state/selection.svelte'

/** Shows the input at the problem's line, and selects the function that it is in. */
export function showProblem(problem: Problem): void {
  const position = problem.function === null ? undefined : { function: problem.function, step: 0, rewrite: null }
  panes.view = 'Code'
  selection.showText({ step: 0, line: problem.line, problem }, null, position)
}
