<!-- The result of a search, in plain words. -->
<script lang="ts">
  import type { CulpritResult } from '../../shared/model/culprit'
  import { briefly, withBriefNames } from '../state/names.svelte'
  import { runSource, showCulpritStep } from './actions'
  import { FAULT_FINDING } from './commands'
  import VerdictBadge from './VerdictBadge.svelte'

  const { culprit }: { culprit: CulpritResult } = $props()
  const { verdict, reason, step, pass, unit, args, counterexample, divergence, rewrite, counter } = $derived(culprit)

  const LONGEST_INLINE = 60
  const HEADLINES = {
    none: { badge: 'tested', text: 'No pass was caught' },
    unknown: { badge: 'unknown', text: 'It cannot be told' },
    'source-ub': { badge: 'unknown', text: 'The program has undefined behaviour before any pass runs' },
  } as const
</script>

{#snippet change(before: string, after: string)}
  {#if before.length + after.length > LONGEST_INLINE}
    <dl>
      <dt>before</dt>
      <dd><code>{withBriefNames(before)}</code></dd>
      <dt>after</dt>
      <dd><code class="wrong">{withBriefNames(after)}</code></dd>
    </dl>
  {:else}
    <code>{withBriefNames(before)}</code> before, <code class="wrong">{withBriefNames(after)}</code> after
  {/if}
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section aria-label="Result of the search" tabindex="0">
  <header>
    <VerdictBadge verdict={verdict === 'found' ? 'refuted' : HEADLINES[verdict].badge} />
    <h2 class="grow">
      {#if verdict === 'found'}
        {pass} broke {#if unit === null}the module{:else}<code>@{briefly(unit)}</code>{/if}, at step {step}
      {:else}
        {HEADLINES[verdict].text}
      {/if}
    </h2>
    {#if verdict === 'source-ub' && culprit.function !== null}
      {const name = $derived(culprit.function)}
      <button class="primary" onclick={() => runSource(name, args ?? '')}>Debug it</button>
    {:else if step !== null}
      <button onclick={() => showCulpritStep(culprit)}>Show {rewrite ? 'the rewrite' : `step ${step}’s diff`}</button>
    {/if}
    {#if verdict === 'found'}
      <button
        class="primary"
        title="Shrink it to a small test, and write a bug report"
        disabled={!FAULT_FINDING.reduce.enabled()}
        onclick={FAULT_FINDING.reduce.run}
      >
        Reduce
      </button>
    {/if}
  </header>
  {#if !counterexample}<p>{withBriefNames(reason)}</p>{/if}
  <dl>
    {#if culprit.function !== null}
      <dt>Input</dt>
      <dd>
        <code>@{briefly(culprit.function)}({args})</code>{#if counterexample?.setting.length}, where
          {withBriefNames(counterexample.setting.join('; '))}{/if}
      </dd>
    {/if}
    {#if counterexample}
      {const { what, source, target } = $derived(counterexample.difference)}
      <dt>What goes wrong</dt>
      <dd>{withBriefNames(what)}: {@render change(source, target)}</dd>
      <dt>First difference</dt>
      <dd>
        {#if divergence}
          {const { what, before, after } = $derived(divergence)}
          <span class={{ mono: what.startsWith('%') }}>{what}</span> in <code>@{briefly(after.function)}</code>:
          {@render change(before.value, after.value)}
        {:else}No instruction that both runs have shows it, so they stand at their ends.{/if}
      </dd>
    {/if}
    {#if rewrite}
      <dt>Rewrite</dt>
      <dd>number {rewrite.index + 1} in <code>@{briefly(rewrite.function)}</code>, by the rule {rewrite.rule}</dd>
    {/if}
    {#if counter}
      <dt>Debug counter</dt>
      <dd>
        with the pass alone, it first shows at <code>{counter.option}</code>
        {#each counter.removed as line, index (index)}<del class="mono">- {line}</del>{/each}
        {#each counter.added as line, index (index)}<ins class="mono">+ {line}</ins>{/each}
      </dd>
    {/if}
    {#if culprit.bisectLimit !== null}
      <dt>Your test</dt>
      <dd>first fails at <code>-opt-bisect-limit={culprit.bisectLimit}</code></dd>
    {/if}
    {#each culprit.notes as note, index (index)}
      <dt>Note</dt>
      <dd>{withBriefNames(note)}</dd>
    {/each}
  </dl>
</section>

<style>
  section {
    flex: none;
    max-height: 45%;
    padding: var(--space-3) var(--space-4);
    overflow: auto;
    overflow-wrap: anywhere;
  }

  header {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }

  h2,
  h2 code {
    margin: 0;
    font-size: var(--text-size-large);
  }

  p,
  dl {
    margin: var(--space-2) 0 0;
  }

  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: var(--space-1) var(--space-4);
  }

  dd > dl {
    display: inline-grid;
    margin: 0 0 0 var(--space-3);
  }

  dt {
    color: var(--text-muted);
  }

  dd {
    margin: 0;
  }

  del,
  ins {
    display: block;
    color: var(--removed);
    text-decoration: none;
  }

  ins {
    color: var(--added);
  }

  .wrong {
    color: var(--error);
  }
</style>
