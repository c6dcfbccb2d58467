import { untrack } from 'svelte'
import type { Position } from '../../shared/api'
import type { OpenDocument } from '../../shared/model/timeline'
import { blame } from '../blame/actions.svelte'
import { diffs } from '../diff/settings.svelte'
import { finding } from '../find/finding.svelte'
import { settings as graphs } from '../graphs/settings.svelte'
import { notes } from '../notes/notes.svelte'
import { returnAfterRuns } from '../pipeline/actions.svelte'
import { showProblem } from '../problems/show'
import { followRecording } from '../record/session.svelte'
import { followRun } from '../run/session.svelte'
import { breakpoints } from '../state/breakpoints.svelte'
import { panes } from '../state/panes.svelte'
import { pipeline } from '../state/pipeline.svelte'
import { query } from '../state/query.svelte'
import { selection } from '../state/selection.svelte'
import { status } from '../state/status.svelte'
import { keep } from '../state/stored.svelte'
import { verdicts } from '../verdicts/verdicts.svelte'
import { resume } from './place.svelte'

/** Points the shared state at a document that has just opened, and keeps it right while the caller lives. */
export function startSession(document: OpenDocument): void {
  breakpoints.forgetValues()
  panes.restart()
  keep(panes, ['demangles', 'wrapsLines', 'functionOrder'])
  keep(diffs, ['unified', 'unfolded'])
  keep(graphs, ['changes', 'byBlock', 'namesOnly'])
  keep(blame, ['showsGutter'])
  notes.follow()
  finding.request = null
  resume(document)
  pipeline.follow()
  returnAfterRuns()
  followRecording()
  followRun()
  verdicts.follow()
  followReplacements()
  announceFirstError(selection.position)

  // Once steps are discarded, the places in the history mean something else.
  $effect(() => {
    void status.generation
    untrack(() => {
      const { position, target, text } = selection
      selection.restart({ position, target, text: text?.step === 0 ? text : undefined })
    })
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
