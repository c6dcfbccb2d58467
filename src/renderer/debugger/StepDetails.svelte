<script lang="ts">
  import type { StepRow } from '../../shared/timeline'
  import { canRun, rerunFrom } from '../pipeline/actions.svelte'
  import { pipeline } from '../state/pipeline.svelte'
  import { outcomeOf } from '../timeline/outcome'
  import { counted } from '../../shared/format'
  import { showRewrite } from './actions'
  import BreakButton from './BreakButton.svelte'

  const { step }: { step: StepRow } = $props()
  const pass = $derived(pipeline.pass(step.pass))
</script>

<section aria-label="Step">
  <header>
    <h3 class="clip">{step.pass}</h3>
    <span class="muted grow">step {step.step}</span>
    <BreakButton on="pass" name={step.pass} />
    {#if pass && step.stage !== null}
      {const stage = $derived(step.stage)}
      <button disabled={!canRun()} onclick={() => rerunFrom(stage)}>Rerun from here</button>
    {/if}
  </header>
  {#if pass}<p class="muted">{pass.summary}</p>{/if}
  <p class={{ failure: step.failure }}>{outcomeOf(step).long}</p>
  {#if step.rewriteCount > 0}
    <p>
      <button class="link" onclick={() => showRewrite(step.step, 0)}>
        Step into its {counted(step.rewriteCount, 'rewrite')}
      </button>
      <kbd>.</kbd>
    </p>
  {/if}
</section>

<style>
  section {
    padding: var(--space-3) var(--space-4);
    overflow: auto;
  }

  header {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }

  h3 {
    margin: 0;
    font-size: inherit;
  }

  p {
    margin: var(--space-2) 0;
    overflow-wrap: anywhere;
  }

  .failure {
    color: var(--error);
  }
</style>
