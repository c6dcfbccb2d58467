import { search } from '../search/search.svelte'
import { panes } from '../state/panes.svelte'
import { selection } from '../state/selection.svelte'
import type { Command } from '../workbench/command'
import { blame } from './actions.svelte'

function toggleGutter(): void {
  blame.showsGutter = panes.view !== 'Code' || selection.text !== undefined || !blame.showsGutter
  panes.view = 'Code'
  if (selection.text) selection.showText(undefined)
}

function openSearch(): void {
  panes.showDock('Search')
  search.wantsFocus = true
}

export const BLAME = {
  gutter: {
    label: 'Blame: the pass that last touched each line',
    keys: ['B'],
    run: toggleGutter,
    checked: () => blame.showsGutter,
  },
  search: { label: 'Search the timeline', keys: ['S'], run: openSearch },
  source: { label: 'Show the source', keys: ['L'], run: () => panes.showDock('Source') },
} satisfies Record<string, Command>
