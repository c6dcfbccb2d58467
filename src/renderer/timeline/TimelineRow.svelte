<!-- One line of the timeline. The margin and the arrow are shortcuts for the mouse: the keys are F9, and the arrows. -->
<script lang="ts">
  import { counted, grouped } from '../../shared/display/format'
  import FunctionName from '../functions/FunctionName.svelte'
  import { toggleBreakpoint } from '../pass-debugger/actions'
  import { notes } from '../notes/notes.svelte'
  import { breakpointOn, breakpoints } from '../state/breakpoints.svelte'
  import Icon from '../ui/Icon.svelte'
  import RowVerdict from '../verdicts/RowVerdict.svelte'
  import { groupTitle, passName, unitName, withReadableSymbols } from './labels'
  import { listing } from './listing.svelte'
  import { isInput, outcomeOf, outcomeOfSpan, type StepOutcome } from '../../shared/display/step-outcome'
  import type { TimelineLines } from './tree.svelte'

  const { tree, line }: { tree: TimelineLines; line: number } = $props()
  const { row, rewrite } = $derived(tree.at(line))
  const open = $derived(row && tree.isOpen(row))

  function toggle(event: MouseEvent): void {
    if (open === undefined) return
    event.stopPropagation()
    tree.toggle(line)
  }
</script>

{#snippet margin(on: 'pass' | 'rule', name: string | null, number = '')}
  {const set = $derived(name !== null && breakpoints.has(breakpointOn(on, name)))}
  <span
    class={['margin', { set, settable: name !== null }]}
    role="presentation"
    title={name === null ? undefined : `${set ? 'Remove the breakpoint' : 'Break'} on ${name} (F9)`}
    onclick={(event) => {
      event.stopPropagation()
      if (name !== null) toggleBreakpoint(on, name)
    }}
  ></span>
  <span class="number small muted">{number}</span>
  <span class="indent" style:--depth={row?.depth}></span>
{/snippet}

{#snippet twisty()}
  <span class="twisty muted" role="presentation" onclick={toggle}>
    {#if open !== undefined}<Icon name={open ? 'down' : 'right'} />{/if}
  </span>
{/snippet}

{#snippet marks(remarkCount: number, { tone, short, long }: StepOutcome, fades: boolean)}
  <span class={['marks small', { fades: fades && remarkCount === 0 }]}>
    {#if remarkCount > 0}
      <span class="remarks" title={counted(remarkCount, 'remark')}>
        <Icon name="remark" label="remarks" />{grouped(remarkCount)}
      </span>
    {/if}
    {#if !fades || remarkCount === 0}<span class={tone} title={long}>{short}</span>{/if}
  </span>
{/snippet}

{#if row && rewrite !== null}
  {const made = $derived(tree.rewrite(rewrite))}
  {@render margin('rule', made?.rule ?? null)}
  <span class="rule">{made?.rule}</span>
  <span class="mono muted clip">
    {#if made?.inlined}<FunctionName name={made.inlined} />{:else}{made?.subject?.text}{/if}
  </span>
{:else if row?.kind === 'step'}
  {const { step } = $derived(row)}
  {const isNamed = $derived(step.unit === listing.filter.function || step.unit === tree.unitAround(line))}
  {const unit = $derived(isNamed ? '' : unitName(step.unit))}
  {const idle = $derived(!isInput(step) && !step.failure && step.changed === false)}
  {@render margin('pass', isInput(step) ? null : step.pass, String(step.step))}
  {@render twisty()}
  <span class={['clip', { muted: idle }]} title={step.pass}>{passName(step.pass)}</span>
  {#if notes.marks(step.step, listing.filter.function)}<span role="img" aria-label="bookmarked">⚑</span>{/if}
  {#if step.rewriteCount > 0}
    <span class="small muted" title={counted(step.rewriteCount, 'rewrite')}>×{grouped(step.rewriteCount)}</span>
  {/if}
  {#if unit}<span class="unit small muted clip" title={withReadableSymbols(step.unit)}>{unit}</span>{/if}
  {@render marks(step.remarkCount, outcomeOf(step), idle && !step.skipped && step.rewriteCount === 0)}
{:else if row?.kind === 'fold'}
  {@render margin('pass', null)}
  {@render twisty()}
  <span class="muted clip grow" role="presentation" ondblclick={toggle}>
    {grouped(row.stepCount)}
    {row.unknownCount > 0 ? 'not known' : 'unchanged'}
  </span>
{:else if row}
  {const { tag, title, name } = $derived(groupTitle(row, listing.filter.function))}
  {const idle = $derived(row.changedCount + row.unknownCount === 0 && !row.failed)}
  {@render margin('pass', null, name && tag)}
  {@render twisty()}
  <span
    class={['clip', name ? 'mono' : 'heading', { muted: idle, tail: row.scope === 'module' }]}
    title={name && `${title} on ${withReadableSymbols(row.label)}`}
    role="presentation"
    ondblclick={toggle}
  >
    <bdi>{name || title}</bdi>
  </span>
  {#if !row.open}{@render marks(row.remarkCount, outcomeOfSpan(row), idle)}{/if}
{/if}
{#if row && rewrite === null}<RowVerdict {row} />{/if}

<style>
  .margin {
    flex: none;
    align-self: stretch;
    width: 16px;
    margin: 0 -6px;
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
    min-width: var(--digits);
    text-align: right;
  }

  .indent {
    flex: none;
    align-self: stretch;
    width: calc(var(--depth) * 8px);
    margin: 0 -3px;
    background: linear-gradient(to right, transparent 6px, var(--border) 6px 7px, transparent 7px) 0 0 / 8px;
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
    margin-left: 3px;
    padding-left: var(--space-5);
    border-left: 1px solid var(--border);
  }

  .small {
    font-size: var(--text-size-small);
  }

  /* The names of modules differ at their ends. */
  .tail {
    direction: rtl;
  }

  .unit {
    flex: 1000 1 0;
  }

  .marks {
    display: flex;
    flex: 1 0 auto;
    justify-content: end;
    gap: var(--space-2);
  }

  /* The name matters more: where the word does not fit, it wraps out of sight. */
  .fades {
    flex: 1 1 0;
    flex-wrap: wrap;
    height: 1lh;
    overflow: hidden;
  }

  .fades::before {
    height: 1lh;
    content: '';
  }

  .remarks {
    display: flex;
    flex: none;
    align-items: center;
    color: var(--accent);
  }

  .error {
    color: var(--error);
    font-weight: 600;
  }

  .smaller {
    color: var(--removed);
  }

  .larger {
    color: var(--added);
  }

  .changed {
    color: var(--changed);
  }
</style>
