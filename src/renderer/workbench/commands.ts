/** The commands for stepping, moving about and the panes. */
import { canTake, continueTo, take, toggleBreakpointHere } from '../pass-debugger/actions'
import { nextStep, previousStep, stepBack, stepInto, stepOut, stepOver, type Move } from '../pass-debugger/moves'
import { canPick, canRerun, canRun, rerun } from '../pipeline/actions.svelte'
import { panes } from '../state/panes.svelte'
import { hasFunction, selection } from '../state/selection.svelte'
import { delegate, toggle, type Command } from './command'
import { focusPane } from './focus'
import { DOCK_TABS, VIEWS, type DockTabName, type ViewName } from './tabs'

function stepping(label: string, keys: string[], move: Move): Command {
  return { label, keys, run: () => take(move), enabled: () => canTake(move) }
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
  back: { label: 'Back', keys: ['Alt+Left'], run: () => selection.back(), enabled: () => selection.canGoBack },
  forward: {
    label: 'Forward',
    keys: ['Alt+Right'],
    run: () => selection.forward(),
    enabled: () => selection.canGoForward,
  },
  deselect: { label: 'Select nothing', keys: ['Escape'], run: () => selection.select(null) },
  filter: { label: 'Filter functions', keys: ['/'], run: delegate('filter') },
  timeline: { label: 'Go to the timeline', keys: ['T'], run: delegate('timeline') },
  nextPane: { label: 'Go to the next pane', keys: ['F6'], run: () => focusPane(1) },
  previousPane: { label: 'Go to the previous pane', keys: ['Shift+F6'], run: () => focusPane(-1) },
} satisfies Record<string, Command>

export const PANES = {
  ...Object.fromEntries(
    (Object.keys(VIEWS) as ViewName[]).map((view, index) => [
      view,
      {
        label: view,
        keys: view === 'Overview' ? ['O'] : index < 9 ? [`Ctrl+${index + 1}`] : [],
        run: () => (panes.view = view),
      },
    ]),
  ),
  inspector: toggle('Show the inspector', ['Ctrl+I'], panes, 'inspectorOpen'),
  dock: toggle('Show the lower pane', ['Ctrl+J'], panes, 'dockOpen'),
} satisfies Record<string, Command>

export const LOWER_PANES: Record<string, Command> = Object.fromEntries(
  (Object.keys(DOCK_TABS) as DockTabName[]).map((tab) => [
    `show-${tab}`,
    { label: `Lower pane: ${tab}`, keys: [], run: () => panes.showDock(tab) },
  ]),
)

export const commands = { ...STEPPING, ...READING, ...PANES }
