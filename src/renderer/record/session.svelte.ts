import { untrack } from 'svelte'
import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'
import { pipeline } from '../state/pipeline.svelte'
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
  openFirstFunction()
  openAtFirstText()
  announceFailure()
}

function openFirstFunction(): void {
  $effect(() => {
    const first = status.document?.firstFunction ?? null
    if (first === null || untrack(() => selection.position)) return
    selection.restart({ position: { function: first, step: 0, rewrite: null }, target: null })
  })
}

/** A log seldom holds a function's input, and a function of a later module has no step 0. */
function openAtFirstText(): void {
  const name = $derived(recorded.isReal ? selection.position?.function : undefined)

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
      else if (!hasStepped()) showCrash()
    })
  })
}

function hasStepped(): boolean {
  return pipeline.steps.some(({ step, form }) => form !== 'missing' && step < (selection.position?.step ?? 0))
}
