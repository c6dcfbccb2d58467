<script lang="ts">
  import type { ChangeCounts, ChangeKind } from '../../shared/changes'
  import { grouped } from '../../shared/format'

  const { counts }: { counts: ChangeCounts } = $props()

  const SIGNS: Record<ChangeKind, string> = { added: '+', removed: '−', changed: '~', moved: '↕' }
</script>

{#each Object.keys(SIGNS) as ChangeKind[] as kind (kind)}
  {#if counts[kind]}
    <span style:color="var(--{kind})" title="{grouped(counts[kind])} {kind}">{SIGNS[kind]}{grouped(counts[kind])}</span>
  {/if}
{/each}
