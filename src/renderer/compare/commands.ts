import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'
import { selection } from '../state/selection.svelte'
import type { Command } from '../workbench/command'
import { stepper } from './stepper.svelte'

function chooseOther(): Promise<void> {
  return messages.attempt(async () => {
    if (!(await window.irscope.chooseOther())) return
    // Two files are compared as they were read, and two runs from their start.
    if (selection.position) selection.go({ ...selection.position, step: 0, rewrite: null })
    panes.view = 'Compare'
  })
}

const together = (label: string, key: string, by: 1 | -1): Command => ({
  label,
  keys: [key],
  run: () => stepper.move?.(by),
  enabled: () => stepper.move !== null,
})

export const COMPARE = {
  choose: { label: 'Compare with another file or recording…', keys: ['C'], run: chooseOther },
  next: together('Step both runs forwards', ']', 1),
  previous: together('Step both runs back', '[', -1),
} satisfies Record<string, Command>
