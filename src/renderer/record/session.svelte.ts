import { untrack } from 'svelte'
import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'
import { query } from '../state/query.svelte'
import { selection } from '../state/selection.svelte'
import { status } from '../state/status.svelte'
import { listing } from '../timeline/listing.svelte'
import { isResuming } from '../workbench/place.svelte'
import { showCrash } from './actions'
import { fetchOnOpening } from './fetching.svelte'
import { recorded } from './recorded.svelte'

/** Follows a log or a real tool, whose functions and whose end come after the document has opened. */
export function followRecording(): void {
  listing.follow()
  recorded.follow()
  fetchOnOpening()
  openFirstFunction()
  openAtFirstText()
  announceFailure()
}

/** The engine names a function once one has changed, which in an outline is never known. */
function openFirstFunction(): void {
  const listed = query(
    () => (recorded.isReal && !selection.position ? { filter: '', offset: 0, limit: 1 } : null),
    (argument) => window.irscope.functions(argument),
    { live: true },
  )
  $effect(() => {
    const first = status.document?.firstFunction ?? listed.value?.rows.at(0)?.name
    untrack(() => {
      if (first === undefined || selection.position) return
      selection.restart({ position: { function: first, step: 0, rewrite: null }, target: null })
    })
  })
}

/** A log seldom holds a function's input, and a function of a later module has no step 0. */
function openAtFirstText(): void {
  const name = $derived(recorded.isReal && !isResuming() ? selection.position?.function : undefined)

  async function skipAhead(): Promise<void> {
    const at = selection.position
    if (!at || listing.wholeRun) return
    const first = (await window.irscope.timeline({ function: at.function })).find(({ form }) => form !== 'missing')
    if (first && at.step < first.step && selection.position === at) selection.step(first.step)
  }

  $effect(() => {
    if (name !== undefined) untrack(skipAhead).catch(messages.fail)
  })
}

function announceFailure(): void {
  const crashed = $derived(recorded.crash !== null)
  const failed = $derived(recorded.facts?.outcome === 'failed')
  let announced = false
  $effect(() => {
    if (announced || !(crashed || failed)) return
    announced = crashed
    untrack(() => {
      if (!crashed) panes.showDock('Output')
      else showCrash()
    })
  })
}
