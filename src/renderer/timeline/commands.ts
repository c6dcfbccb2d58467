import { selection } from '../state/selection.svelte'
import { delegate, type Command } from '../workbench/command'
import { listing } from './listing.svelte'

const enabled = (): boolean => selection.position !== null

function flip(label: string, keys: string[], setting: 'wholeRun' | 'showsIdle'): Command {
  return { label, keys, enabled, run: () => (listing[setting] = !listing[setting]), checked: () => listing[setting] }
}

export const LISTING = {
  wholeRun: flip('List the whole run', ['R'], 'wholeRun'),
  idle: flip('List unchanged steps', [], 'showsIdle'),
  passFilter: { label: 'Filter steps by pass', keys: ['Shift+T'], run: delegate('passFilter'), enabled },
} satisfies Record<string, Command>
