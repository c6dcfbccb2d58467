<script lang="ts">
  import type { Rewrite, StepRow } from '../../shared/model/timeline'
  import ExpressionTrees from '../inspector/ExpressionTrees.svelte'
  import ValueLink from '../inspector/ValueLink.svelte'
  import { grouped } from '../../shared/display/format'
  import { withBriefNames } from '../state/names.svelte'
  import BreakButton from './BreakButton.svelte'
  import Copies from './Copies.svelte'

  const { rewrite, step }: { rewrite: Rewrite; step: StepRow } = $props()
</script>

<section aria-label="Rewrite">
  <div class="words">
    <header>
      <h3>{rewrite.rule}</h3>
      <span class="muted clip grow">{grouped(rewrite.index + 1)} of {grouped(step.rewriteCount)} in {step.pass}</span>
      <BreakButton on="rule" name={rewrite.rule} />
    </header>
    <dl>
      <dt>Rule</dt>
      <dd>{rewrite.summary}</dd>
      {#if rewrite.subject}
        <dt>On</dt>
        <dd><ValueLink value={rewrite.subject} /></dd>
      {/if}
      {#if rewrite.bindings.length > 0}
        <dt>Matched</dt>
        <dd>
          {#each rewrite.bindings as binding, index (index)}
            <span class="binding">{binding.name} = <ValueLink value={binding.value} /></span>
          {/each}
        </dd>
      {/if}
      {#if rewrite.reason && rewrite.reason !== rewrite.summary}
        <dt>Why</dt>
        <dd>{withBriefNames(rewrite.reason)}</dd>
      {/if}
    </dl>
  </div>
  {#if rewrite.trees}
    <div class="picture"><ExpressionTrees trees={rewrite.trees} /></div>
  {:else if rewrite.copies}
    <div class="picture"><Copies copies={rewrite.copies} /></div>
  {/if}
</section>

<style>
  section {
    display: flex;
    height: 100%;
  }

  .words {
    flex: 3 1 0;
    min-width: 240px;
    padding: var(--space-3) var(--space-4);
    overflow: auto;
  }

  .picture {
    flex: 4 1 0;
    overflow: auto;
    border-left: 1px solid var(--border);
  }

  header {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    white-space: nowrap;
  }

  h3 {
    margin: 0;
    font-size: inherit;
  }

  dl {
    display: grid;
    grid-template-columns: max-content minmax(0, 1fr);
    gap: var(--space-2) var(--space-4);
    margin: var(--space-2) 0 0;
  }

  dt {
    color: var(--text-muted);
  }

  dd {
    margin: 0;
    overflow-wrap: anywhere;
  }

  dd :global(.clip) {
    white-space: normal;
  }

  .binding {
    display: inline-block;
    margin-right: var(--space-5);
  }
</style>
