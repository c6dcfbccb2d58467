import { untrack } from 'svelte'
import type { Position } from '../../shared/api'
import type { OpenDocument } from '../../shared/timeline'
import { returnAfterRuns } from '../pipeline/actions.svelte'
import { showProblem } from '../problems/show'
import { followRecording } from '../record/session.svelte'
import { breakpoints } from '../state/breakpoints.svelte'
import { panes } from '../state/panes.svelte'
import { pipeline } from '../state/pipeline.svelte'
import { query } from '../state/query.svelte'
import { selection } from '../state/selection.svelte'
import { status } from '../state/status.svelte'

/** Points the shared state at a document that has just opened, and keeps it right while the caller lives. */
export function startSession({ firstFunction }: OpenDocument): void {
  const start = firstFunction === null ? null : { function: firstFunction, step: 0, rewrite: null }
  selection.restart({ position: start, target: null })
  breakpoints.forgetValues()
  panes.restart()
  pipeline.follow()
  returnAfterRuns()
  followRecording()
  followReplacements()
  announceFirstError(start)

  // Once steps are discarded, the places in the history mean something else.
  $effect(() => {
    void status.generation
    untrack(() => selection.restart({ position: selection.position, target: selection.target }))
  })

  // Only the function's own view can show a local.
  $effect(() => {
    if (typeof selection.target === 'number') panes.showsFile = false
  })
}

/** When `%m = mul` becomes `%m = shl`, the new instruction has a new id, and the selection moves to it. */
function followReplacements(): void {
  const asked = $derived(
    selection.position && typeof selection.target === 'number'
      ? { at: selection.position, id: selection.target }
      : null,
  )
  const followed = query(
    () => asked,
    (argument) => window.irscope.follow(argument),
  )
  $effect(() => {
    const { argument, value } = followed
    untrack(() => {
      if (value && value !== asked?.id && JSON.stringify(argument) === JSON.stringify(asked)) selection.retarget(value)
    })
  })
}

/** Problems can be found after the first view. The first error takes the view only from a user still at `start`. */
function announceFirstError(start: Position | null): void {
  let announced = false
  const first = query(
    () => (status.document?.problemCount ? { offset: 0, limit: 100 } : null),
    (page) => window.irscope.problems(page),
  )
  $effect(() => {
    const error = first.value?.rows.find(({ severity }) => severity === 'error')
    if (!error || announced) return
    announced = true
    untrack(() => {
      panes.showDock('Problems')
      if (selection.position === start && selection.target === null && panes.view === 'Code') showProblem(error)
    })
  })
}
