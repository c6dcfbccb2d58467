<!-- Chooses the step that the diff starts from. -->
<script lang="ts">
  import { pipeline } from '../state/pipeline.svelte'
  import { diffs } from './settings.svelte'

  // A function can have thousands of steps, so they are listed only while the list can be open.
  let isActive = $state(false)
  const steps = $derived(
    pipeline.steps.filter(
      ({ step, changed }) => step === diffs.base || (isActive && (step === 0 || changed !== false)),
    ),
  )
</script>

<label class="muted">
  From
  <select
    bind:value={diffs.base}
    title="The step to compare from. Shift+B takes the current one."
    onfocus={() => (isActive = true)}
    onpointerdown={() => (isActive = true)}
    onblur={() => (isActive = false)}
  >
    <option value={null}>the step before</option>
    {#if diffs.base !== null && !steps.some(({ step }) => step === diffs.base)}
      <option value={diffs.base}>step {diffs.base}</option>
    {/if}
    {#each steps as { step, pass } (step)}<option value={step}>{step} {pass}</option>{/each}
  </select>
</label>

<style>
  select {
    width: 136px;
    height: 22px;
    padding: 0 var(--space-2);
    color: var(--text);
    text-overflow: ellipsis;
  }
</style>
