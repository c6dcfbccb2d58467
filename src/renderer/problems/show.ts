import type { Problem } from '../../shared/timeline'
import { openFunction } from '../state/navigation'
import { panes } from '../state/panes.svelte'

/** Shows the input at the problem's line, and selects the function that it is in. */
export function showProblem(problem: Problem): void {
  panes.showFile(problem.line, problem)
  if (problem.function !== null) openFunction(problem.function)
}
