<!-- One line of the timeline. The margin and the arrow are shortcuts for the mouse: the keys are F9, and the arrows. -->
<script lang="ts">
  import { counted, grouped } from '../../shared/format'
  import { toggleBreakpoint } from '../debugger/actions'
  import { breakpoints } from '../state/breakpoints.svelte'
  import Icon from '../ui/Icon.svelte'
  import { groupTitle, passName, withReadableNames } from './labels'
  import { listing } from './listing.svelte'
  import { isInput, outcomeOf, outcomeOfSpan, type Outcome } from './outcome'
  import type { StepTree } from './tree.svelte'

  const { tree, line }: { tree: StepTree; line: number } = $props()
  const { row, rewrite } = $derived(tree.at(line))
  const open = $derived(row && tree.isOpen(row))

  function toggle(event: MouseEvent): void {
    if (open === undefined) return
    event.stopPropagation()
    tree.toggle(line)
  }
</script>

{#snippet margin(on: 'pass' | 'rule', name: string | null, number = '')}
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
  <span class="number small muted">{number}</span>
  <span class="indent" style:--depth={row?.depth}></span>
{/snippet}

{#snippet twisty()}
  <span class="twisty muted" role="presentation" onclick={toggle}>
    {#if open !== undefined}<Icon name={open ? 'down' : 'right'} />{/if}
  </span>
{/snippet}

{#snippet marks(remarkCount: number, { tone, short, long }: Outcome, fades: boolean)}
  {#if remarkCount > 0}
    <span class="remarks small" title={counted(remarkCount, 'remark')}>
      <Icon name="remark" label="remarks" />{grouped(remarkCount)}
    </span>
  {/if}
  <span class={['small', tone, { fades }]} title={long}>{short}</span>
{/snippet}

{#if row && rewrite !== null}
  {const made = $derived(tree.rewrite(rewrite))}
  {@render margin('rule', made?.rule ?? null)}
  <span class="rule">{made?.rule}</span>
  <span class="mono muted clip">{made?.subject?.text}</span>
{:else if row?.kind === 'step'}
  {const { step } = $derived(row)}
  {const unit = $derived(listing.wholeRun && row.depth === 0 ? withReadableNames(step.unit) : '')}
  {const idle = $derived(!isInput(step) && !step.failure && step.changed === false)}
  {@render margin('pass', isInput(step) ? null : step.pass, String(step.step))}
  {@render twisty()}
  <span class={['clip', { muted: idle }]} title={step.pass}>{passName(step.pass)}</span>
  {#if step.rewriteCount > 0}
    <span class="small muted" title={counted(step.rewriteCount, 'rewrite')}>×{grouped(step.rewriteCount)}</span>
  {/if}
  <span class="small muted clip grow" title={unit}>{unit}</span>
  {@render marks(step.remarkCount, outcomeOf(step), idle)}
{:else if row}
  {@render margin('pass', null)}
  {@render twisty()}
  {#if row.kind === 'fold'}
    <span class="muted clip grow" role="presentation" ondblclick={toggle}>
      {grouped(row.stepCount)}
      {row.unknownCount > 0 ? 'not known' : 'unchanged'}
    </span>
  {:else}
    {const { kind, name } = $derived(groupTitle(row.scope, row.label, listing.filter.function))}
    <span class="clip grow" title="{kind} {name}" role="presentation" ondblclick={toggle}>
      <span class="heading">{kind}</span>
      <span class="mono">{name}</span>
    </span>
    {#if !row.open}{@render marks(row.remarkCount, outcomeOfSpan(row), row.changedCount === 0 && !row.failed)}{/if}
  {/if}
{/if}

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

  .grow:empty {
    margin-left: -6px;
  }

  /* The name of the pass matters more. */
  .fades {
    flex-shrink: 1000;
    overflow: hidden;
    text-overflow: ellipsis;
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
    color: var(--added);
  }

  .larger,
  .changed {
    color: var(--changed);
  }
</style>
