import type { Position } from '../../shared/api'
import { Cache } from '../../shared/cache'
import { stepBack, stepOver, stopAfter } from '../pass-debugger/moves'
import { pipeline } from './pipeline.svelte'
import { query, type Query } from './query.svelte'
import { selection } from './selection.svelte'
import { status } from './status.svelte'

/** Longer than a held key takes to repeat, so that fetching ahead never delays the step that is wanted. */
const REST_MS = 80

/** Where one step forwards or backwards leads. */
export function nextPositions(): Position[] {
  const at = selection.position
  if (!at || pipeline.isOutdated) return []
  return [stepOver, stepBack].flatMap((move) => {
    const stop = stopAfter(move, pipeline.steps, at)
    return stop ? { function: at.function, step: stop.step, rewrite: stop.rewrite } : []
  })
}

/** A `query` that also fetches what `ahead` names, so that it shows without a wait. */
export function queryAhead<Argument, Result>(
  argument: () => Argument | null,
  ask: (argument: Argument) => Promise<Result>,
  ahead: () => Argument[],
): Query<Argument, Result> {
  const recent = new Cache<string, Promise<Result>>(7)

  const keyOf = (asked: Argument): string => JSON.stringify([status.generation, asked])

  function fetchOnce(asked: Argument): Promise<Result> {
    const key = keyOf(asked)
    const answer = recent.get(key, () => ask(asked))
    answer.catch(() => recent.delete(key))
    return answer
  }

  // While a job runs, the selected step may not be there yet. The answer is then that for an earlier one, and is not kept.
  const current = query(argument, (asked) => (status.job && !recent.has(keyOf(asked)) ? ask : fetchOnce)(asked))
  $effect(() => {
    if (!current.argument) return
    const wanted = ahead()
    const timer = setTimeout(() => wanted.forEach((next) => void fetchOnce(next)), REST_MS)
    return () => clearTimeout(timer)
  })
  return current
}
