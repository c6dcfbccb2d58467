<script lang="ts">
  import type { AriaAttributes } from 'svelte/elements'
  import { showRewrite, toggleBreakpoint } from '../debugger/actions'
  import { breakpoints } from '../state/breakpoints.svelte'
  import { pagedList } from '../state/paged.svelte'
  import { panes } from '../state/panes.svelte'
  import { pipeline } from '../state/pipeline.svelte'
  import { selection } from '../state/selection.svelte'
  import { status } from '../state/status.svelte'
  import { counted, grouped } from '../../shared/format'
  import Icon from '../ui/Icon.svelte'
  import VirtualList from '../ui/VirtualList.svelte'
  import { provide } from '../workbench/commands'
  import { outcomeOf } from './outcome'
  import { indexOfRow, treeRows, type TreeRow } from './tree'

  let list = $state<VirtualList>()
  let showIdle = $state(false)
  let openStep = $state<number | null>(null)
  let firstDrawn = $state(0)

  const at = $derived(selection.position)
  const rows = $derived(treeRows(pipeline.steps, openStep, !showIdle))
  const current = $derived(at && pipeline.current ? indexOfRow(rows, pipeline.current.step, at.rewrite) : -1)
  const digits = $derived(String(pipeline.steps.at(-1)?.step).length)

  const isOpen = $derived(pipeline.current !== undefined && pipeline.steps.some(({ step }) => step === openStep))
  const rewrites = pagedList(
    () => (at && isOpen && openStep !== null ? { function: at.function, step: openStep } : null),
    (argument) => window.irscope.rewrites(argument),
  )

  $effect.pre(() => {
    if (at && at.rewrite !== null) openStep = at.step
  })
  $effect(() => rewrites.scrolledTo(firstDrawn - indexOfRow(rows, openStep ?? 0, null)))
  $effect(() => provide('timeline', () => list?.focus()))

  function choose(row: TreeRow): void {
    panes.showsFile = false
    if (row.kind === 'rewrite') showRewrite(row.step.step, row.rewrite)
    else selection.step(row.step.step)
  }

  function toggle(row: TreeRow): void {
    if (row.kind === 'fold') showIdle = true
    else if (row.step.rewriteCount > 0) openStep = openStep === row.step.step ? null : row.step.step
    selection.step(row.step.step)
  }

  function onkey(key: string): boolean {
    const row = rows[current]
    if (!row) return false
    const expanded = row.step.step === openStep
    if (key === 'ArrowLeft' && row.kind === 'rewrite') selection.step(row.step.step)
    else if (key === 'ArrowRight' && row.kind === 'step' && expanded) showRewrite(row.step.step, 0)
    else if (row.kind !== 'rewrite' && (key === 'Enter' || key === (expanded ? 'ArrowLeft' : 'ArrowRight'))) toggle(row)
    else return false
    return true
  }

  function aria(row: TreeRow): AriaAttributes {
    if (row.kind === 'rewrite') {
      return { 'aria-level': 2, 'aria-posinset': row.rewrite + 1, 'aria-setsize': row.step.rewriteCount }
    }
    const opens = row.kind === 'fold' || row.step.rewriteCount > 0
    return { 'aria-level': 1, 'aria-expanded': opens ? row.step.step === openStep : undefined }
  }
</script>

<!-- These two are shortcuts for the mouse: the keys are F9, and the arrows. -->
{#snippet margin(on: 'pass' | 'rule', name: string | null)}
  {const set = $derived(name !== null && breakpoints.has(on === 'pass' ? { on, pass: name } : { on, rule: name }))}
  <span
    class={['margin', { set, settable: name !== null }]}
    role="presentation"
    title={name === null ? undefined : `${set ? 'Remove the breakpoint' : 'Break'} on ${name} (F9)`}
    onclick={(event) => {
      event.stopPropagation()
      if (name !== null) toggleBreakpoint(on, name)
    }}
  ></span>
{/snippet}

{#snippet twisty(row: TreeRow)}
  <span class="twisty muted" role="presentation" onclick={() => toggle(row)}>
    {#if row.kind === 'fold' || row.step.rewriteCount > 0}
      <Icon name={row.step.step === openStep ? 'down' : 'right'} />
    {/if}
  </span>
{/snippet}

<div class="stack" style:--digits="{digits}ch">
  <div class="bar">
    <h2 class="heading grow">Timeline</h2>
    <label class="muted"><input type="checkbox" bind:checked={showIdle} /> Unchanged</label>
  </div>
  {#if pipeline.error}
    <p class="empty">{pipeline.error}</p>
  {:else if !at}
    <p class="empty">Choose a function to see what each pass did to it.</p>
  {:else}
    <VirtualList
      bind:this={list}
      label="Timeline"
      role="tree"
      count={rows.length}
      {current}
      aria={(index) => aria(rows[index])}
      onchoose={(index) => choose(rows[index])}
      onfirst={(index) => (firstDrawn = index)}
      {onkey}
    >
      {#snippet row(index)}
        {const row = $derived(rows[index])}
        {#if row.kind === 'rewrite'}
          {const rewrite = $derived(rewrites.at(row.rewrite))}
          {@render margin('rule', rewrite?.rule ?? null)}
          <span class="rule">{rewrite?.rule}</span>
          <span class="mono muted clip">{rewrite?.subject?.text}</span>
        {:else if row.kind === 'fold'}
          {@render margin('pass', null)}
          <span class="number"></span>
          {@render twisty(row)}
          <span class="muted clip" title={row.steps.map(({ pass }) => pass).join(', ')}>
            {grouped(row.steps.length)} unchanged
          </span>
        {:else}
          {const { step } = $derived(row)}
          {const outcome = $derived(outcomeOf(step))}
          {@render margin('pass', step.step > 0 ? step.pass : null)}
          <span class="number muted">{step.step}</span>
          {@render twisty(row)}
          <span class={['clip', { muted: step.step > 0 && !step.changed }]}>{step.pass}</span>
          <span class="small muted grow" title={counted(step.rewriteCount, 'rewrite')}>
            {step.rewriteCount > 0 ? `×${grouped(step.rewriteCount)}` : ''}
          </span>
          <span
            class={['small', outcome.tone, { idle: outcome.tone === 'muted' && step.step > 0 }]}
            title={outcome.long}
          >
            {outcome.short}
          </span>
        {/if}
      {/snippet}
    </VirtualList>
    {#if pipeline.steps.length === 1}
      <p class="empty">
        {#if status.job}Steps appear here as the passes run.
        {:else if status.document?.cannotOptimize}No pass can run on this module.
        {:else}No pass has run on this function. Press Run.{/if}
      </p>
    {/if}
  {/if}
</div>

<style>
  .bar {
    background: var(--surface-bar);
  }

  .empty {
    flex: 3;
  }

  .margin {
    flex: none;
    align-self: stretch;
    width: 16px;
    margin: 0 -6px 0 -6px;
  }

  .set,
  .settable:hover {
    background: radial-gradient(circle, var(--error) 3.5px, transparent 4.5px);
    cursor: pointer;
  }

  .settable:not(.set):hover {
    opacity: 0.45;
  }

  .number {
    flex: none;
    width: var(--digits);
    font-size: var(--text-size-small);
    text-align: right;
  }

  .twisty {
    display: flex;
    flex: none;
    align-items: center;
    align-self: stretch;
    width: 15px;
    margin: 0 -4px;
  }

  .rule {
    display: flex;
    align-items: center;
    align-self: stretch;
    margin-left: calc(var(--digits) + 8px);
    padding-left: var(--space-5);
    border-left: 1px solid var(--border);
  }

  .small {
    font-size: var(--text-size-small);
  }

  .small.grow {
    min-width: max-content;
  }

  /* The name of the pass matters more. */
  .idle {
    flex-shrink: 1000;
    overflow: hidden;
    text-overflow: ellipsis;
  }

  .error {
    color: var(--error);
    font-weight: 600;
  }

  .smaller {
    color: var(--added);
  }

  .larger,
  .changed {
    color: var(--changed);
  }
</style>
