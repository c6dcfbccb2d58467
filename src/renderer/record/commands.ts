import { panes } from '../state/panes.svelte'
import { selection } from '../state/selection.svelte'
import type { Command } from '../workbench/command'
import { copyModule, hasModule, saveModule } from './actions'
import { fetchFunctions } from './fetching.svelte'
import { recorded } from './recorded.svelte'

export const RECORDING = {
  record: {
    label: 'Record a command…',
    keys: ['Ctrl+Shift+R'],
    run: () => (panes.dialog = 'record'),
    withoutFile: true,
  },
  tools: { label: 'Settings: LLVM tools…', keys: ['Ctrl+,'], run: () => (panes.dialog = 'tools'), withoutFile: true },
} satisfies Record<string, Command>

export const RECORDED = {
  fetch: {
    label: 'Fetch this function’s dumps',
    keys: [],
    run: () => selection.position && fetchFunctions({ names: [selection.position.function] }),
    enabled: () => selection.position !== null && recorded.lacks(selection.position.function),
  },
  saveModule: { label: 'Save the module at this step…', keys: [], run: saveModule, enabled: hasModule },
  copyModule: { label: 'Copy the module at this step', keys: [], run: copyModule, enabled: hasModule },
} satisfies Record<string, Command>
