<!-- In a step's details: whether its result refines its input. -->
<script lang="ts">
  import type { CheckedStep } from '../../shared/api/verdicts'
  import { withBriefNames } from '../state/names.svelte'
  import { query } from '../state/query.svelte'
  import Icon from '../ui/Icon.svelte'
  import { accuseStep, checkStep } from './actions'
  import ErrandProgress from './ErrandProgress.svelte'
  import VerdictBadge from './VerdictBadge.svelte'
  import { verdicts } from './verdicts.svelte'

  const { step }: { step: CheckedStep } = $props()
  const asked = query(
    () => step,
    (argument) => window.irscope.verdictOn(argument),
    { live: () => verdicts.revision },
  )
  const result = $derived(asked.argument?.step === step.step ? asked.value : null)
</script>

<div role="group" aria-label="Verdict">
  {#if verdicts.step.progress}
    <ErrandProgress errand={verdicts.step} />
  {:else}
    <button title="Ask whether its result refines its input (V)" onclick={() => checkStep(step)}>
      <Icon name="check" /> Check
    </button>
    {#if result?.counterexample}
      <button class="primary" onclick={() => accuseStep(step)}>Debug side by side</button>
    {/if}
  {/if}
  <span class="grow" aria-live="polite">
    {#if result && !verdicts.step.progress}
      {const { verdict, reason, counterexample: shown } = $derived(result)}
      <VerdictBadge {verdict} text={verdict} />
      {#if shown}On <code>{withBriefNames(`@${shown.function}(${shown.args})`)}</code>:{/if}
      {withBriefNames(reason)}
    {:else}{asked.error}{/if}
  </span>
</div>

<style>
  div {
    display: flex;
    align-items: baseline;
    gap: var(--space-3);
    margin: var(--space-3) 0;
    overflow-wrap: anywhere;
  }

  div > :global(button) {
    flex: none;
    align-self: start;
  }

  .grow {
    align-self: center;
  }
</style>
