import { untrack } from 'svelte'
import { panes } from '../state/panes.svelte'
import { selection } from '../state/selection.svelte'
import { status } from '../state/status.svelte'
import { listing } from '../timeline/listing.svelte'
import { showCrash } from './actions'
import { fetchOnOpening } from './fetching.svelte'
import { recorded } from './recorded.svelte'

/** Follows a log or a real tool, whose functions and whose end come after the document has opened. */
export function followRecording(): void {
  listing.restart()
  recorded.follow()
  fetchOnOpening()

  const first = $derived(status.document?.firstFunction ?? null)
  $effect(() => {
    if (first === null) return
    untrack(
      () =>
        selection.position ??
        selection.restart({ position: { function: first, step: 0, rewrite: null }, target: null }),
    )
  })

  let announced = false
  const failed = $derived(recorded.facts?.outcome === 'failed')
  $effect(() => {
    if (failed && !announced) untrack(() => panes.showDock('Output'))
    if (!recorded.crash || announced) return
    announced = true
    // It takes the view only from a user who has not begun to step.
    untrack(() => selection.position?.step || showCrash())
  })
}
