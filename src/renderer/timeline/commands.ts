import { delegate, toggle, type Command } from '../workbench/command'
import { listing } from './listing.svelte'

export const LISTING = {
  wholeRun: toggle('List the whole run', ['H'], listing, 'wholeRun'),
  idle: toggle('List unchanged steps', [], listing, 'showsIdle'),
  passFilter: { label: 'Filter steps by pass', keys: ['Shift+T'], run: delegate('passFilter') },
} satisfies Record<string, Command>
