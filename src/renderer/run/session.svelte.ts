import { untrack } from 'svelte'
import type { Position } from '../../shared/api'
import type { RunView } from '../../shared/model/run'
import { overlay } from '../graphs/overlay.svelte'
import { query, type Query } from '../state/query.svelte'
import { selection } from '../state/selection.svelte'
import { status } from '../state/status.svelte'
import { graphNotes } from './notes'
import type { Run } from './run.svelte'
import { runs } from './runs.svelte'

/** What a run says of a function, at a position or as it runs, kept up to date. Call it while a component starts. */
export function runViewQuery<At extends Position | string>(
  position: () => At | null,
  of = (): Run => runs.current,
): Query<{ at: At }, RunView | null> {
  return query(
    () => {
      const [at, { state, side, depth, moment }] = [position(), of()]
      return at && state && !state.isMoving ? { side, at, depth, moment } : null
    },
    ({ side, at, depth }) => window.irscope.runView({ side, at, depth }),
  )
}

/** For a document that has just opened: keeps the run's state true, and writes it on the graphs. */
export function followRun(): void {
  runs.forget()
  $effect(() => {
    void status.generation
    untrack(() => runs.count > 0 && runs.refresh())
  })
  const view = runViewQuery(() => selection.position)
  $effect(() => {
    const { argument, value } = view
    overlay.isOn = runs.count > 0
    overlay.current = argument && value ? { function: argument.at.function, ...graphNotes(value) } : null
  })
}
