/** Every action that has a key. The keyboard, the buttons and the list of keys all read this table. */
import { canTake, continueTo, take, toggleBreakpointHere } from '../debugger/actions'
import { nextStep, previousStep, stepBack, stepInto, stepOut, stepOver, type Move } from '../debugger/moves'
import { canPick, canRerun, canRun, rerun } from '../pipeline/actions.svelte'
import { panes } from '../state/panes.svelte'
import { selection } from '../state/selection.svelte'
import { delegate, type Command } from './command'
import { VIEWS, type ViewName } from './tabs'

export { provide } from './command'

const hasFunction = (): boolean => selection.position !== null

function stepping(label: string, keys: string[], move: Move): Command {
  return { label, keys, run: () => take(move), enabled: () => canTake(move) }
}

function travel(way: 'back' | 'forward'): void {
  panes.showsFile = false
  selection[way]()
}

function find(): void {
  panes.view = 'Code'
  panes.wantsFind = true
}

function toggleFile(): void {
  panes.showsFile = panes.view !== 'Code' || !panes.showsFile
  panes.view = 'Code'
}

export const STEPPING = {
  nextStep: stepping('Next changing step', [']'], nextStep),
  previousStep: stepping('Previous changing step', ['['], previousStep),
  into: stepping('Step into', ['.', 'F11'], stepInto),
  over: stepping('Step over', ['F10'], stepOver),
  stepBack: stepping('Step back', [',', 'Shift+F10'], stepBack),
  out: stepping('Step out', ['Shift+F11'], stepOut),
  breakpoint: { label: 'Break on this pass or rule', keys: ['F9'], run: toggleBreakpointHere },
  continue: { label: 'Continue', keys: ['F5'], run: () => continueTo('forward'), enabled: hasFunction },
  reverse: { label: 'Continue backwards', keys: ['Shift+F5'], run: () => continueTo('backward'), enabled: hasFunction },
  run: { label: 'Run the pipeline', keys: ['Ctrl+Enter'], run: rerun, enabled: canRerun },
  pick: { label: 'Choose a pipeline', keys: ['Shift+E'], run: () => (panes.dialog = 'pick'), enabled: canPick },
  edit: { label: 'Edit the pipeline', keys: ['E'], run: () => (panes.dialog = 'pipeline'), enabled: canRun },
} satisfies Record<string, Command>

export const READING = {
  back: { label: 'Back', keys: ['Alt+Left'], run: () => travel('back'), enabled: () => selection.canGoBack },
  forward: {
    label: 'Forward',
    keys: ['Alt+Right'],
    run: () => travel('forward'),
    enabled: () => selection.canGoForward,
  },
  deselect: { label: 'Select nothing', keys: ['Escape'], run: () => selection.select(null) },
  filter: { label: 'Filter functions', keys: ['/'], run: delegate('filter') },
  timeline: { label: 'Go to the timeline', keys: ['T'], run: delegate('timeline') },
  find: { label: 'Find in the code', keys: ['Ctrl+F'], run: find },
  file: { label: 'Show the file as written', keys: ['F'], run: toggleFile },
} satisfies Record<string, Command>

export const PANES = {
  ...Object.fromEntries(
    (Object.keys(VIEWS) as ViewName[]).map((view, index) => [
      view,
      { label: view, keys: index < 9 ? [`Ctrl+${index + 1}`] : [], run: () => (panes.view = view) },
    ]),
  ),
  inspector: {
    label: 'Show or hide the inspector',
    keys: ['Ctrl+I'],
    run: () => (panes.inspectorOpen = !panes.inspectorOpen),
  },
  dock: { label: 'Show or hide the lower pane', keys: ['Ctrl+J'], run: () => (panes.dockOpen = !panes.dockOpen) },
  keys: { label: 'Keys', keys: ['?'], run: () => (panes.dialog = 'keys') },
} satisfies Record<string, Command>

export const commands = { ...STEPPING, ...READING, ...PANES }
