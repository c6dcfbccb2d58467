import type { Position, Target } from '../../shared/api'
import type { LifeEvent } from '../../shared/model/changes'
import { panes } from '../state/panes.svelte'
import { query, type Query } from '../state/query.svelte'
import { selection } from '../state/selection.svelte'

class Blame {
  showsGutter = $state(false)
}

export const blame = new Blame()

/** Goes to a step with an instruction selected. Only the diff can show one that the step removed. */
export function showChange(at: Position, id: number, isRemoved: boolean): void {
  if (isRemoved && panes.view === 'Code') panes.view = 'Diff'
  selection.go(at, id || null)
}

/** A life is the same from every step, so stepping asks nothing. */
export function lifeQuery(at: () => Position, target: () => Target): Query<unknown, LifeEvent[]> {
  return query(
    () => {
      const id = target()
      return typeof id === 'number' ? { function: at().function, id } : null
    },
    ({ function: name, id }) => window.irscope.life({ at: { ...at(), function: name }, id }),
    { live: true },
  )
}
