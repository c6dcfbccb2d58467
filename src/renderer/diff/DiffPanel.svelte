<!-- The answer to a request for a diff, linked to the selection. -->
<script lang="ts">
  import type { Target } from '../../shared/api'
  import { WHOLE_MODULE, type Description } from '../../shared/api/reading'
  import type { Diff } from '../../shared/model/code'
  import type { Query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import DiffRows from './DiffRows.svelte'
  import Footnotes from '../ui/Footnotes.svelte'
  import { SIDES, type Side } from './layout'
  import type { DiffRequest } from './request.svelte'

  interface Props {
    diff: Query<DiffRequest, Diff>
    whenSame: string
    notices?: string[]
    onleave?: (by: 1 | -1) => void
  }

  const { diff, whenSame, notices = [], onleave }: Props = $props()

  const request = $derived(diff.argument)
  const sides = $derived(!request || 'step' in request ? SIDES : SIDES.filter((side) => request[side].run === 'main'))
  const isElsewhere = $derived(request?.function !== selection.position?.function)
  const target = $derived(isElsewhere && typeof selection.target === 'number' ? null : selection.target)

  function onselect(chosen: Target | null): void {
    if (typeof chosen !== 'number' || !isElsewhere || !request?.function) return selection.select(chosen)
    selection.go({ function: request.function, step: selection.position?.step ?? 0, rewrite: null }, chosen)
  }

  async function lookUp(side: Side, target: Target): Promise<Description | null> {
    if (!request || !sides.includes(side)) return null
    const name = request.function ?? WHOLE_MODULE
    const { step, rewrite } = 'step' in request ? request : { ...request[side], rewrite: null }
    const before = 'step' in request && side === 'before'
    return window.irscope.describe({ at: { function: name, step, rewrite }, target, before })
  }
</script>

{#if diff.error}
  <p class="empty">{diff.error}</p>
{:else if diff.value}
  <DiffRows diff={diff.value} {sides} {target} {onselect} {lookUp} {whenSame} {onleave} />
  <Footnotes notes={[...notices, ...diff.value.notices]} />
{/if}
