<script lang="ts">
  import { grouped } from '../../shared/display/format'
  import { CHANGES } from '../../shared/drawing/looks'
  import type { ChangeCounts, ChangeKind } from '../../shared/model/changes'

  const { counts }: { counts: ChangeCounts } = $props()
</script>

{#each Object.keys(CHANGES) as ChangeKind[] as kind (kind)}
  {#if counts[kind]}
    <span style:color="var(--{kind})" title="{grouped(counts[kind])} {kind}">
      {CHANGES[kind].mark}{grouped(counts[kind])}
    </span>
  {/if}
{/each}
