import { messages } from '../state/messages.svelte'
import { selection } from '../state/selection.svelte'
import { listing } from './listing.svelte'

/** Shows a step in the function given or, with null, in the one that is open. */
export function showStep(step: number, name: string | null): void {
  if (name === null || name === selection.position?.function) selection.step(step)
  else selection.go({ function: name, step, rewrite: null })
}

/** Shows a step of which only the number is known. In the whole run, that opens the function that it ran on. */
export function showNumberedStep(step: number): void {
  if (listing.filter.function !== null) return showStep(step, null)
  void messages.attempt(async () => {
    const everything = { function: null, passFilter: '', functionFilter: '' }
    const found = await window.irscope.nextStep({
      ...everything,
      step: step + 1,
      direction: 'backward',
      eventful: false,
    })
    showStep(step, found?.function ?? null)
  })
}
