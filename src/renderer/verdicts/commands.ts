import { recorded } from '../record/recorded.svelte'
import { panes } from '../state/panes.svelte'
import { pipeline } from '../state/pipeline.svelte'
import type { Command } from '../workbench/command'
import { accuseStep, checkStep, checkSteps, openSides, reduce, showNextRefuted } from './actions'
import { verdicts } from './verdicts.svelte'

const ERRANDS = [verdicts.step, verdicts.steps, verdicts.search]

const isRefuted = (): boolean => verdicts.byStep.get(verdicts.selected?.step ?? 0) === 'refuted'
const isFound = (): boolean => verdicts.culprit?.verdict === 'found'
const isFree = (): boolean => verdicts.search.progress === null

export const CHECKING = {
  checkStep: {
    label: 'Check this step',
    keys: ['V'],
    run: () => verdicts.selected && checkStep(verdicts.selected),
    enabled: () => verdicts.selected !== null,
  },
  checkSteps: {
    label: 'Check every step',
    keys: ['Shift+V'],
    run: checkSteps,
    enabled: () => !verdicts.steps.progress,
  },
  nextRefuted: {
    label: 'Go to the next refuted step',
    keys: [],
    run: showNextRefuted,
    enabled: () => verdicts.marks.some(({ verdict }) => verdict === 'refuted'),
  },
} satisfies Record<string, Command>

export const FAULT_FINDING = {
  findCulprit: { label: 'Find the pass that broke it…', keys: ['Ctrl+B'], run: () => (panes.dialog = 'culprit') },
  sides: {
    label: 'Debug before and after, side by side',
    keys: ['Shift+Y'],
    run: () =>
      verdicts.selected && isRefuted() && verdicts.selected.step !== verdicts.culprit?.step
        ? accuseStep(verdicts.selected)
        : openSides(),
    enabled: () => isFree() && (isRefuted() || isFound()),
  },
  reduce: { label: 'Reduce the fault', keys: [], run: () => reduce('culprit'), enabled: () => isFree() && isFound() },
  reduceCrash: {
    label: 'Reduce the crash',
    keys: [],
    run: () => reduce('crash'),
    enabled: () => isFree() && Boolean(recorded.crash ?? pipeline.current?.failure),
  },
  cancelChecks: {
    label: 'Cancel checks, searches and reductions',
    keys: [],
    run: () => ERRANDS.forEach((errand) => void errand.cancel()),
    enabled: () => ERRANDS.some(({ progress }) => progress),
  },
} satisfies Record<string, Command>
