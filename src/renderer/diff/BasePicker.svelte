<!-- Chooses the step that the diff starts from. -->
<script lang="ts">
  import { pipeline } from '../state/pipeline.svelte'
  import { passName } from '../timeline/labels'
  import { diffs } from './settings.svelte'

  // A function can have thousands of steps, so they are listed only while the list can be open.
  let openedBy = $state<'pointer' | 'keys' | null>(null)
  const steps = $derived(
    pipeline.steps.filter(
      ({ step, changed }) => step === diffs.base || (openedBy && (step === 0 || changed !== false)),
    ),
  )

  /** While it has the focus, it takes the keys that step. */
  function onchange({ currentTarget }: { currentTarget: HTMLElement }): void {
    if (openedBy === 'pointer') currentTarget.blur()
  }
</script>

<label class="muted">
  From
  <select
    bind:value={diffs.base}
    title="The step to compare from. Shift+B takes the current one."
    onfocus={() => (openedBy ??= 'keys')}
    onpointerdown={() => (openedBy = 'pointer')}
    onblur={() => (openedBy = null)}
    {onchange}
  >
    <option value={null}>the step before</option>
    {#if diffs.base !== null && !steps.some(({ step }) => step === diffs.base)}
      <option value={diffs.base}>step {diffs.base}</option>
    {/if}
    {#each steps as { step, pass } (step)}<option value={step}>{step} {passName(pass)}</option>{/each}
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
