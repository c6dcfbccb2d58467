import { untrack } from 'svelte'
import type { Position } from '../../shared/api'
import type { RunView } from '../../shared/run'
import { overlay } from '../graphs/overlay.svelte'
import { query, type Query } from '../state/query.svelte'
import { selection } from '../state/selection.svelte'
import { status } from '../state/status.svelte'
import { graphNotes } from './notes'
import { points } from './points.svelte'
import { run } from './run.svelte'

/** What the run says of the function at a position, kept up to date. Call it while a component starts. */
export function viewOf(position: () => Position | null): Query<{ at: Position }, RunView | null> {
  return query(
    () => {
      const at = position()
      return at && run.state && !run.state.isMoving ? { at, depth: run.depth, moment: run.moment } : null
    },
    ({ at, depth }) => window.irscope.runView({ at, depth }),
  )
}

/** For a document that has just opened: keeps the run's state true, and writes it on the graphs. */
export function followRun(): void {
  points.breakpoints = []
  run.state = null
  $effect(() => {
    void status.generation
    untrack(() => run.state && run.refresh())
  })
  const view = viewOf(() => selection.position)
  $effect(() => {
    const { argument, value } = view
    overlay.current = argument && value ? { function: argument.at.function, ...graphNotes(value) } : null
  })
}
