import { panes } from '../state/panes.svelte'
import { delegate, toggle, type Command } from '../workbench/command'
import type { ViewName } from '../workbench/tabs'
import { settings } from './settings.svelte'

const EXPLORED: ViewName[] = ['Use-def', 'Types', 'Calls', 'Metadata']
const ALL: ViewName[] = ['CFG', ...EXPLORED]

/** One that the graph which is showing provides, under `graph` and its name. */
function action(name: string, label: string, keys: string[], views = ALL): Command {
  return { label, keys, run: delegate(`graph ${name}`), enabled: () => views.includes(panes.view) }
}

function option(name: keyof typeof settings, label: string, views: ViewName[]): Command {
  return { ...toggle(label, [], settings, name), enabled: () => views.includes(panes.view) }
}

export const GRAPH_MOVES = {
  fit: action('fit', 'Show the whole graph', ['0']),
  actualSize: action('actualSize', 'Show the selection at full size', ['1']),
  zoomIn: action('zoomIn', 'Zoom into the graph', ['+', '=']),
  zoomOut: action('zoomOut', 'Zoom out of the graph', ['-']),
  nextChange: action('nextChange', 'Next changed node', ['N']),
  previousChange: action('previousChange', 'Previous changed node', ['P']),
  refocus: action('refocus', 'Start the graph again from the selection', ['G'], EXPLORED),
  backward: action('backward', 'Backward slice', ['<'], ['Use-def']),
  forward: action('forward', 'Forward slice', ['>'], ['Use-def']),
  fold: action('fold', 'Fold the loop or block around the selection', ['Z'], ['CFG', 'Use-def']),
  foldAll: action('foldAll', 'Fold or unfold all loops', ['Shift+Z'], ['CFG']),
}

export const GRAPH_OPTIONS = {
  changes: option('changes', 'Mark the step’s changes on graphs', ALL),
  byBlock: option('byBlock', 'Group values by block', ['Use-def']),
  dominators: option('dominators', 'Dominator tree', ['CFG']),
  namesOnly: option('namesOnly', 'Blocks without their instructions', ['CFG']),
}

export const GRAPH_EXPORTS = {
  svg: action('svg', 'Export the graph as SVG…', []),
  png: action('png', 'Export the graph as PNG…', []),
  dot: action('dot', 'Export the graph as DOT…', []),
}
