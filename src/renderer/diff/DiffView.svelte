<!-- The Diff tab: what the current step did, or all that changed since another. -->
<script lang="ts">
  import type { Position } from '../../shared/api'
  import PlaceTitle from '../code/PlaceTitle.svelte'
  import { nextPositions } from '../state/ahead.svelte'
  import { selection } from '../state/selection.svelte'
  import BasePicker from './BasePicker.svelte'
  import { DIFF } from './commands'
  import DiffPanel from './DiffPanel.svelte'
  import ModuleDiff from './ModuleDiff.svelte'
  import { diffQuery, type DiffRequest, type Sides } from './request.svelte'
  import { diffs } from './settings.svelte'
  import Switch from '../workbench/Switch.svelte'

  const sidesAt = (step: number): Sides => ({
    before: { run: 'main', step: diffs.base ?? Math.max(0, step - 1) },
    after: { run: 'main', step },
  })

  const requestAt = ({ function: name, step, rewrite }: Position): DiffRequest =>
    diffs.base === null ? { function: name, step, rewrite } : { function: name, ...sidesAt(step) }

  const at = $derived(selection.position)
  const diff = diffQuery(
    () => (at && !diffs.ofModule ? requestAt(at) : null),
    () => nextPositions().map(requestAt),
  )
  /** The place of the diff on screen, which the title must not run ahead of. */
  const shown = $derived.by(() => {
    const asked = diff.argument
    if (!asked || 'step' in asked) return asked ?? at
    return { function: asked.function ?? '', step: asked.after.step, rewrite: null }
  })
  const whenSame = $derived(
    `${shown?.step === (diffs.base ?? 0) ? 'Nothing to compare yet' : 'No line changed'}: ] goes to the next change`,
  )
</script>

{#if at && shown}
  <div class="bar">
    {#if diffs.ofModule}
      <span class="clip grow">The module <span class="muted">{at.step ? `after step ${at.step}` : 'input'}</span></span>
    {:else}
      <PlaceTitle at={shown} />
    {/if}
    <BasePicker />
    <Switch command={DIFF.ofModule} text="Module" />
  </div>
  {#if diffs.ofModule}
    <ModuleDiff {...sidesAt(at.step)} />
  {:else}
    <DiffPanel {diff} {whenSame} />
  {/if}
{:else}
  <p class="empty">Choose a function and a step to see what changed.</p>
{/if}
