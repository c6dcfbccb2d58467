<!-- At the end of a row of the timeline. Once any row has a verdict, all keep its room. -->
<script lang="ts">
  import type { TreeRow } from '../../shared/model/step-tree'
  import { verdictOfSpan } from './rows'
  import VerdictBadge from './VerdictBadge.svelte'
  import { verdicts } from './verdicts.svelte'

  const { row }: { row: TreeRow } = $props()
  const verdict = $derived(
    row.kind === 'step'
      ? verdicts.byStep.get(row.step.step)
      : row.open
        ? undefined
        : verdictOfSpan(verdicts.marks, row),
  )
</script>

{#if verdict}<VerdictBadge {verdict} />{:else if verdicts.marks.length > 0}<span></span>{/if}

<style>
  span {
    flex: 0 0 18px;
  }
</style>
