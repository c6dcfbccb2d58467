import type { Position } from '../../shared/api'
import type { DiffOptions, Side } from '../../shared/api/changes'
import { Cache } from '../../shared/cache'
import type { Diff } from '../../shared/code'
import { query, type Query } from '../state/query.svelte'
import { status } from '../state/status.svelte'
import { diffs } from './settings.svelte'

export interface Sides {
  before: Side
  after: Side
}

/** What one step or rewrite did, or a part of two modules: a function or, with null, all that is outside them. */
export type Request = Position | (Sides & { function: string | null })
type Asked = Request & { options: DiffOptions }

/** Longer than a held key takes to repeat, so that fetching ahead never delays the step that is wanted. */
const REST_MS = 80

/** Keeps a diff up to date. Those that `ahead` names are fetched meanwhile, so that they show without a wait. */
export function diffQuery(request: () => Request | null, ahead: () => Request[] = () => []): Query<Request, Diff> {
  const recent = new Cache<string, Promise<Diff>>(7)
  const complete = (wanted: Request): Asked => ({ ...wanted, options: diffs.options })

  function fetchDiff(asked: Asked): Promise<Diff> {
    const key = JSON.stringify([status.generation, asked])
    const answer = recent.get(key, () =>
      'step' in asked ? window.irscope.diff(asked) : window.irscope.diffPart(asked),
    )
    answer.catch(() => recent.delete(key))
    return answer
  }

  const diff = query(() => {
    const wanted = request()
    return wanted && complete(wanted)
  }, fetchDiff)

  $effect(() => {
    if (!diff.argument) return
    const timer = setTimeout(() => ahead().forEach((next) => void fetchDiff(complete(next))), REST_MS)
    return () => clearTimeout(timer)
  })
  return diff
}
