import type { Position } from '../../shared/api'
import type { RunMove } from '../../shared/api/run'
import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'
import { hasFunction, selection } from '../state/selection.svelte'
import type { Command } from '../workbench/command'
import { points } from './points.svelte'
import { runs } from './runs.svelte'

/** These share their keys with the stepping of passes, and take them during a run unless only that pane shows. */
const ownsKeys = (): boolean => runs.count > 0 && (runs.showsSides || !(panes.dockOpen && panes.dockTab === 'Debugger'))

function selected(): { function: string; id: number } | null {
  const { position, target } = selection
  return position && typeof target === 'number' ? { function: position.function, id: target } : null
}

/** `at` is a position, or the name of a function as it is in the run. */
export function toggleRunBreakpoint(at: Position | string, id: number, { side } = runs.current): Promise<void> {
  return messages.attempt(async () => {
    const isOwn = typeof at === 'string'
    const { text, lineIds } = await (isOwn ? window.irscope.runCode({ side, function: at }) : window.irscope.code(at))
    const label = text.split('\n')[lineIds.indexOf(id)]?.trim()
    if (!label) throw new Error('Select an instruction or a block to break on.')
    await points.toggle({ function: isOwn ? at : at.function, id, condition: '', label })
  })
}

function toggleHere(): unknown {
  const at = runs.showsSides ? runs.current.function : selection.position
  return at && toggleRunBreakpoint(at, selected()?.id ?? -1)
}

function runToSelected(): unknown {
  const instruction = selected()
  return instruction && runs.current.move(instruction)
}

const moving = (label: string, keys: string[], move: RunMove): Command => ({
  label,
  keys,
  run: () => runs.current.move(move),
  enabled: ownsKeys,
})

export const RUNNING = {
  startRun: {
    label: 'Run this function…',
    keys: ['R'],
    run: () => (panes.dialog = 'run'),
    enabled: hasFunction,
  },
  restart: {
    label: 'Restart the run',
    keys: ['Shift+R'],
    run: runs.restart,
    enabled: () => runs.count > 0,
  },
  otherSide: {
    label: 'Go to the other run',
    keys: ['Y'],
    run: () => runs.choose(runs.sides[1 - runs.current.side]),
    enabled: () => runs.isPair,
  },
  endRun: { label: 'End the run', keys: [], run: runs.end, enabled: () => runs.count > 0 },
} satisfies Record<string, Command>

export const MOVING = {
  resume: moving('Resume', ['F5'], 'resume'),
  pause: {
    label: 'Pause',
    keys: ['F5'],
    run: runs.pause,
    enabled: () => ownsKeys() && runs.current.state?.isMoving === true,
  },
  over: moving('Next instruction', ['F10'], 'over'),
  into: moving('Next instruction, into calls', ['.', 'F11'], 'into'),
  out: moving('Finish this call', ['Shift+F11'], 'out'),
  toCursor: {
    label: 'Run to the selected instruction',
    keys: ['Ctrl+F10'],
    run: runToSelected,
    enabled: () => ownsKeys() && selected() !== null,
  },
  backOver: moving('Previous instruction', ['Shift+F10'], 'backOver'),
  back: moving('Previous instruction, into calls', [','], 'back'),
  backOut: moving('Back to the caller', ['Ctrl+Shift+F11'], 'backOut'),
  reverse: moving('Resume backwards', ['Shift+F5'], 'reverse'),
  breakpoint: { label: 'Break on the selected instruction', keys: ['F9'], run: toggleHere, enabled: ownsKeys },
} satisfies Record<string, Command>
