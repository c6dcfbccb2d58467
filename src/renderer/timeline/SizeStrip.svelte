<!-- The function's instruction count across the pipeline. -->
<script lang="ts">
  import { panes } from '../state/panes.svelte'
  import { pipeline } from '../state/pipeline.svelte'
  import { selection } from '../state/selection.svelte'
  import { grouped } from '../../shared/format'
  import { outcomeOf } from './outcome'

  const largest = $derived(pipeline.steps.reduce((most, { size }) => Math.max(most, size), 1))

  function jump(step: number): void {
    panes.showsFile = false
    selection.step(step)
  }
</script>

<div class="strip" role="group" aria-label="Instruction count">
  <span class="title heading">Instructions</span>
  {#each pipeline.steps as step (step.step)}
    {const label = $derived(`${step.pass}: ${outcomeOf(step).long}`)}
    <button
      tabindex="-1"
      class={{ changed: step.changed || step.step === 0 }}
      aria-current={step.step === pipeline.current?.step}
      aria-label={label}
      title={label}
      onclick={() => jump(step.step)}
    >
      <span class="size">{step.changed || step.step === 0 ? grouped(step.size) : ''}</span>
      <span class="column" style:height="{2 + (18 * step.size) / largest}px"></span>
    </button>
  {/each}
</div>

<style>
  .strip {
    display: flex;
    flex: none;
    height: 40px;
    padding: 0 var(--space-3);
    border-top: 1px solid var(--border);
  }

  .title {
    align-self: center;
    margin-right: var(--space-4);
  }

  button {
    container-type: inline-size;
    flex: 1;
    flex-direction: column;
    justify-content: end;
    gap: 0;
    min-width: 0;
    max-width: 120px;
    height: 100%;
    padding: 0;
    border: 0;
    border-radius: 0;
    background: none;
    color: var(--text-muted);
    font-size: var(--text-size-small);
  }

  .column {
    width: max(1px, 100% - 2px);
    background: var(--border);
  }

  .changed .column {
    background: color-mix(in srgb, var(--accent) 45%, var(--surface-panel));
  }

  [aria-current='true'] {
    background: var(--surface-selected);
    box-shadow: inset 0 2px var(--accent);
    color: var(--text);
  }

  [aria-current='true'] .column {
    background: var(--accent);
  }

  @container (width < 32px) {
    .size {
      display: none;
    }
  }
</style>
