<!-- The step that broke the program: in words, in two debuggers, and reduced. -->
<script lang="ts">
  import { runs } from '../run/runs.svelte'
  import Banner from '../ui/Banner.svelte'
  import Tabs from '../ui/Tabs.svelte'
  import { openSides } from './actions'
  import { FAULT_FINDING } from './commands'
  import CulpritSummary from './CulpritSummary.svelte'
  import ErrandProgress from './ErrandProgress.svelte'
  import ReducedText from './ReducedText.svelte'
  import SideRun from './SideRun.svelte'
  import { verdicts, type InquiryTab } from './verdicts.svelte'

  const { culprit, reduction, error } = $derived(verdicts)
  const { progress } = $derived(verdicts.search)
  const tabs: InquiryTab[] = $derived([
    ...(culprit?.verdict === 'found' ? (['Side by side'] as const) : []),
    ...(reduction ? (['Reduced test', 'Bug report'] as const) : []),
  ])
  const tab = $derived(tabs.includes(verdicts.tab) ? verdicts.tab : tabs[0])
</script>

{#snippet body()}
  {#if reduction && tab !== 'Side by side'}
    <ReducedText {reduction} isReport={tab === 'Bug report'} />
  {:else if runs.isPair}
    <div class="sides">
      {#each runs.sides as run (run.side)}<SideRun {run} />{/each}
    </div>
  {:else if !progress}
    <p class="empty"><button class="primary" onclick={openSides}>{FAULT_FINDING.sides.label}</button></p>
  {/if}
{/snippet}

{#if progress}<div class="bar" role="group" aria-label="Search"><ErrandProgress errand={verdicts.search} /></div>{/if}
{#if error}<Banner kind="error" text={error} ondismiss={() => (verdicts.error = null)} />{/if}
{#if culprit}
  <CulpritSummary {culprit} />
{:else if reduction}
  <Banner kind="info" text="{reduction.pass} crashes at step {reduction.step}: {reduction.crash}" />
{/if}
{#if tabs.length > 0}
  <div class="stack below">
    {#if reduction}
      <Tabs label="The fault" names={tabs} bind:chosen={() => tab, (chosen) => (verdicts.tab = chosen)}>
        {#snippet aside()}{/snippet}
        {@render body()}
      </Tabs>
    {:else}{@render body()}{/if}
  </div>
{:else if !progress}
  <div class="empty">
    {#if verdicts.story && !culprit}
      <p>{verdicts.story}</p>
    {:else if !culprit}
      <p>
        If the program is right before the passes and wrong after them, this finds the step at fault, and an input that
        shows it.
      </p>
    {/if}
    <button class={{ primary: !culprit }} onclick={FAULT_FINDING.findCulprit.run}>
      {culprit ? 'Search another way…' : FAULT_FINDING.findCulprit.label}
    </button>
  </div>
{/if}

<style>
  .below {
    flex: 1 1 0;
    border-top: 1px solid var(--border);
  }

  .sides {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / 1fr 1fr;
    min-height: 0;
  }

  .sides > :global(:last-child) {
    border-left: 1px solid var(--border);
  }
</style>
