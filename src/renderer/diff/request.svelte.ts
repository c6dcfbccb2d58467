import type { Position } from '../../shared/api'
import type { DiffOptions, ModuleSide } from '../../shared/api/changes'
import type { Diff } from '../../shared/model/code'
import { queryAhead } from '../state/ahead.svelte'
import type { Query } from '../state/query.svelte'
import { diffs } from './settings.svelte'

export interface Sides {
  before: ModuleSide
  after: ModuleSide
}

/** What one step or rewrite did, or a part of two modules: a function or, with null, all that is outside them. */
export type DiffRequest = Position | (Sides & { function: string | null })

const complete = (wanted: DiffRequest): DiffRequest & { options: DiffOptions } => ({
  ...wanted,
  options: diffs.options,
})

/** Keeps a diff up to date. Those that `ahead` names are fetched meanwhile. */
export function diffQuery(
  request: () => DiffRequest | null,
  ahead: () => DiffRequest[] = () => [],
): Query<DiffRequest, Diff> {
  return queryAhead(
    () => {
      const wanted = request()
      return wanted && complete(wanted)
    },
    (asked) => ('step' in asked ? window.irscope.diff(asked) : window.irscope.diffPart(asked)),
    () => ahead().map(complete),
  )
}
