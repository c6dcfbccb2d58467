import type { DiffOptions } from '../../shared/api/changes'
import { panes } from '../state/panes.svelte'
import { hasFunction, selection } from '../state/selection.svelte'
import { delegate, toggle, type Command } from '../workbench/command'
import { diffs } from './settings.svelte'

const showsDiff = (): boolean => panes.view === 'Diff' || panes.view === 'Compare'

function drawing(label: string, key: string, setting: 'unified' | 'unfolded'): Command {
  return { ...toggle(label, [key], diffs, setting), enabled: showsDiff }
}

function counting(label: string, key: string, option: keyof DiffOptions): Command {
  return {
    label,
    keys: [key],
    run: () => diffs.toggle(option),
    enabled: () => showsDiff() && (option === 'text' || !diffs.options.text),
    checked: () => diffs.options[option],
  }
}

function pin(): void {
  const step = selection.position?.step ?? null
  diffs.base = diffs.base === step ? null : step
  panes.view = 'Diff'
}

function toggleModule(): void {
  diffs.ofModule = panes.view !== 'Diff' || !diffs.ofModule
  panes.view = 'Diff'
}

export const DIFF = {
  nextChange: { label: 'Next change', keys: ['N'], run: delegate('nextChange'), enabled: showsDiff },
  previousChange: { label: 'Previous change', keys: ['P'], run: delegate('previousChange'), enabled: showsDiff },
  pin: { label: 'Diff from this step on, or stop', keys: ['Shift+B'], run: pin, enabled: hasFunction },
  ofModule: { label: 'Diff the whole module', keys: ['W'], run: toggleModule, checked: () => diffs.ofModule },
  unfolded: drawing('Show all lines of the diff', 'A', 'unfolded'),
  unified: drawing('Unified diff', 'U', 'unified'),
  debugInfo: counting('Count changes to debug information', 'G', 'debugInfo'),
  metadata: counting('Count changes to metadata', 'Shift+G', 'metadata'),
  text: counting('Diff as plain text', 'X', 'text'),
} satisfies Record<string, Command>
