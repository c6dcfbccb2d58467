import { panes } from '../state/panes.svelte'
import { selection } from '../state/selection.svelte'
import type { Command } from '../workbench/command'
import type { ViewName } from '../workbench/tabs'
import { findUses, goToDefinition } from './actions'
import { finding } from './finding.svelte'

const SEARCHABLE: ViewName[] = ['CFG', 'Types', 'Calls']

function findHere(): void {
  if (!SEARCHABLE.includes(panes.view)) panes.view = 'Code'
  panes.wantsFind = true
}

function findInModule(): void {
  panes.showDock('Find')
  finding.wantsField = true
}

const hasSubject = (): boolean => selection.target !== null || Boolean(selection.text && finding.pickedLocal)

export const FINDING = {
  symbol: { label: 'Go to a symbol…', keys: ['Ctrl+P'], run: () => (panes.dialog = 'symbol') },
  definition: { label: 'Go to the definition', keys: ['F12'], run: goToDefinition, enabled: hasSubject },
  uses: { label: 'Find uses', keys: ['Shift+F12'], run: findUses, enabled: hasSubject },
  find: { label: 'Find in the code or the graph', keys: ['Ctrl+F'], run: findHere },
  findInModule: { label: 'Find in the module', keys: ['Ctrl+Shift+F'], run: findInModule },
} satisfies Record<string, Command>
