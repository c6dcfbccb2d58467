<!-- The instruction count across the pipeline: at every step of a short one, and else at those that change it. -->
<script lang="ts">
  import { counted, grouped } from '../../shared/display/format'
  import type { SizePoint } from '../../shared/model/step-tree'
  import { recorded } from '../record/recorded.svelte'
  import { pipeline } from '../state/pipeline.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import { showNumberedStep, showStep } from './actions'
  import { passName } from './labels'
  import { listing } from './listing.svelte'

  const FEW_STEPS = 40
  const MOST_POINTS = 160

  // An outline knows the sizes of the fetched functions only, so it has no true total.
  const subject = $derived(listing.wholeRun && !recorded.isOutline ? null : selection.position?.function)
  const isShort = $derived(subject !== null && pipeline.steps.length <= FEW_STEPS)
  const chart = query(
    () => (isShort || subject === undefined ? null : { function: subject, points: MOST_POINTS }),
    (argument) => window.irscope.sizeChart(argument),
    { live: listing.revision },
  )
  const isUnknown = $derived(typeof subject === 'string' && recorded.lacks(subject))
  const points: (SizePoint & { changed?: boolean | null })[] = $derived(
    isUnknown ? [] : isShort ? pipeline.steps : (chart.value ?? []),
  )
  const endsInMachineIr = $derived(subject !== null && pipeline.steps.at(-1)?.form === 'machine')
  const largest = $derived(points.reduce((most, { size }) => Math.max(most, size), 1))
  const current = $derived(points.findLastIndex(({ step }) => step <= (selection.position?.step ?? 0)))

  let hovered = $state<number | null>(null)
  const told = $derived(hovered === null ? undefined : points[hovered])
</script>

<div class="strip" role="group" aria-label="Instruction count" onpointerleave={() => (hovered = null)}>
  <div class={['title', { isShort }]}>
    <span class="heading">{subject === null ? 'All instructions' : 'Instructions'}</span>
    {#if !isShort && told}
      <span class="clip">{grouped(told.size)} <span class="muted">{passName(told.pass)}</span></span>
    {:else if !isShort && points.length > 0}
      <span class="clip">
        {grouped(points[0].size)} → {grouped(points[points.length - 1].size)}
        {endsInMachineIr ? 'machine' : ''}
      </span>
    {/if}
  </div>
  {#if isUnknown}<span class="unknown muted">Not known until this function’s dumps are fetched</span>{/if}
  {#each points as { step, pass, size, changed = true }, index (index)}
    {const label = $derived(`${pass}: ${counted(size, 'instruction')}`)}
    {const stands = $derived(changed || index === 0)}
    <button
      tabindex="-1"
      class={{ stands }}
      aria-current={index === current}
      aria-label={label}
      title={isShort ? label : undefined}
      onpointerenter={() => (hovered = index)}
      onclick={() => (subject === null ? showNumberedStep(step) : showStep(step, null))}
    >
      <span class="size">{stands ? grouped(size) : ''}</span>
      <span class="column" style:--share={size / largest}></span>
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
    font-size: var(--text-size-small);
  }

  .title {
    display: flex;
    flex: none;
    flex-direction: column;
    justify-content: center;
    margin-right: var(--space-4);
  }

  .title:not(.isShort) {
    width: 130px;
  }

  .unknown {
    align-self: center;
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
    padding: var(--space-2) 0 0;
    border: 0;
    border-radius: 0;
    background: none;
    color: var(--text-muted);
  }

  .column {
    flex: none;
    width: max(100% - 2px, min(100%, 4px));
    height: calc(var(--share) * 100%);
    min-height: 2px;
    background: var(--border);
  }

  .stands .column {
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

  .size {
    display: none;
  }

  /* Where a number fits, the columns are halved to make room for it. */
  @container (width >= 32px) {
    .size {
      display: block;
    }

    .column {
      height: calc(var(--share) * 20px);
    }
  }
</style>
