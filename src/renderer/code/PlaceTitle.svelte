<!-- Says which version of which function a view shows. -->
<script lang="ts">
  import type { Position } from '../../shared/api'
  import StepNote from '../notes/StepNote.svelte'
  import { bothNames, briefly } from '../state/names.svelte'
  import { pipeline } from '../state/pipeline.svelte'
  import { rowAt } from '../state/stages'
  import FormMark from '../timeline/FormMark.svelte'
  import { grouped } from '../../shared/display/format'
  import { isInput } from '../../shared/display/step-outcome'

  const { at }: { at: Position } = $props()
  const step = $derived(rowAt(pipeline.steps, at.step))
</script>

<span class="clip grow">
  <code title={bothNames(at.function)}>@{briefly(at.function)}</code>
  <span class="muted clip">
    {#if !step || isInput(step)}input{:else if step.failure}before {step.pass}, which failed{:else if at.rewrite === null}after
      {step.pass}{:else}
      {step.pass}, rewrite {grouped(at.rewrite + 1)} of {grouped(step.rewriteCount)}
    {/if}
  </span>
  {#if step}<FormMark form={step.form} />{/if}
  <StepNote {at} />
</span>

<style>
  .grow {
    display: flex;
    align-items: baseline;
    gap: var(--space-3);
  }

  code {
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
