<script lang="ts">
  import type { Position } from '../../shared/api'
  import { Cache } from '../../shared/cache'
  import type { Diff } from '../../shared/code'
  import { destination } from '../debugger/actions'
  import { stepBack, stepOver } from '../debugger/moves'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import { status } from '../state/status.svelte'
  import DiffRows from './DiffRows.svelte'

  /** Longer than a held key takes to repeat, so that fetching ahead never delays the step that is wanted. */
  const REST_MS = 80

  /** A step that was fetched ahead of time, or just left, shows without a wait. */
  const recent = new Cache<string, Promise<Diff>>(7)

  function fetchDiff(at: Position): Promise<Diff> {
    const key = JSON.stringify([status.generation, at.step, at.rewrite, at.function])
    const answer = recent.get(key, () => window.irscope.diff(at))
    answer.catch(() => recent.delete(key))
    return answer
  }

  const diff = query(() => selection.position, fetchDiff)

  $effect(() => {
    const at = diff.argument
    if (!at) return
    const stops = [stepOver, stepBack].map(destination).filter((stop) => stop !== null)
    const timer = setTimeout(() => {
      for (const stop of stops) void fetchDiff({ function: at.function, ...stop })
    }, REST_MS)
    return () => clearTimeout(timer)
  })
</script>

{#if diff.error}
  <p class="empty">{diff.error}</p>
{:else if diff.value && diff.argument}
  <DiffRows diff={diff.value} at={diff.argument} />
{:else if !selection.position}
  <p class="empty">Choose a function and a step to see what changed.</p>
{/if}
