<!-- The foot of the timeline: checks its steps, and counts their verdicts. -->
<script lang="ts">
  import { grouped } from '../../shared/display/format'
  import { VERDICTS } from '../../shared/model/check'
  import Icon from '../ui/Icon.svelte'
  import { CHECKING } from './commands'
  import ErrandProgress from './ErrandProgress.svelte'
  import VerdictBadge from './VerdictBadge.svelte'
  import { verdicts } from './verdicts.svelte'

  const groups = $derived(Object.groupBy(verdicts.marks, ({ verdict }) => verdict))
</script>

<section aria-label="Verdicts">
  {#if verdicts.marks.length > 0}
    <div role="status">
      {#each VERDICTS.filter((verdict) => groups[verdict]) as verdict (verdict)}
        <VerdictBadge {verdict} text="{grouped(groups[verdict]?.length ?? 0)} {verdict}" />
      {/each}
    </div>
  {/if}
  <div class={{ busy: verdicts.steps.progress }}>
    {#if verdicts.steps.progress}
      <ErrandProgress errand={verdicts.steps} />
    {:else}
      <button title="Ask of each step whether its result refines its input (Shift+V)" onclick={CHECKING.checkSteps.run}>
        <Icon name="check" /> Check every step
      </button>
      {#if groups.refuted}<button class="link" onclick={CHECKING.nextRefuted.run}>Next refuted</button>{/if}
    {/if}
  </div>
</section>

<style>
  section {
    flex: none;
    margin-top: auto;
    padding: var(--space-1) var(--space-3);
    border-top: 1px solid var(--border);
  }

  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2) var(--space-3);
    margin: var(--space-2) 0;
  }

  .busy > :global(span) {
    flex-basis: 100%;
  }

  .busy > :global(progress) {
    flex: 1;
  }
</style>
