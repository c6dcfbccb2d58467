<!-- How much differs, and the switches for what counts and how it is drawn. -->
<script lang="ts">
  import { counted, grouped } from '../../shared/display/format'
  import type { Diff } from '../../shared/model/code'
  import CommandButton from '../workbench/CommandButton.svelte'
  import { DIFF } from './commands'
  import Counts from './Counts.svelte'
  import Inferred from './Inferred.svelte'
  import Switch from '../workbench/Switch.svelte'

  interface Props {
    diff: Diff
    change: number
    changeCount: number
    whenSame: string
  }

  const { diff, change, changeCount, whenSame }: Props = $props()
</script>

<div class="bar">
  <span class="summary">
    {#if changeCount === 0}
      <span class="muted clip">{diff.notices.length > 0 ? 'No change can be seen: see the note below' : whenSame}</span>
    {:else}
      <span class="group">
        <CommandButton command={DIFF.previousChange} icon="up" />
        <CommandButton command={DIFF.nextChange} icon="down" />
      </span>
      <span class="muted clip">{grouped(change + 1)} of {counted(changeCount, 'change')}</span>
      <span class="counts" role="group" aria-label="Changed lines"><Counts counts={diff.counts} /></span>
    {/if}
    {#if diff.pairing === 'inferred'}<Inferred />{/if}
  </span>
  <span class="group">
    <Switch command={DIFF.debugInfo} text="Debug" />
    <Switch command={DIFF.metadata} text="Metadata" />
    <Switch command={DIFF.text} text="Text" />
    <span class="rule"></span>
    <Switch command={DIFF.unfolded} text="All lines" />
    <Switch command={DIFF.unified} text="Unified" />
  </span>
</div>

<style>
  .bar {
    flex-wrap: wrap;
    gap: 0 var(--space-3);
    height: auto;
    min-height: var(--bar-height);
  }

  .summary,
  .counts,
  .group {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  .summary {
    flex: 1 1 260px;
    min-width: 0;
  }

  .group {
    gap: var(--space-1);
  }

  .rule {
    height: 16px;
    margin: 0 var(--space-1);
    border-left: 1px solid var(--border);
  }
</style>
