<script lang="ts">
  import { recorded } from '../record/recorded.svelte'
  import { breakpoints } from '../state/breakpoints.svelte'
  import { pipeline } from '../state/pipeline.svelte'
  import { isInput } from '../../shared/display/step-outcome'
  import IconButton from '../ui/IconButton.svelte'
  import { toggleBreakpoint } from './actions'

  const WHEN = { pass: 'Pass runs', rule: 'Rule applies', value: 'Value changes' }

  let passName = $state('')
  let ruleName = $state('')
  const passNames = $derived.by(() => {
    if (!recorded.isReal) return pipeline.passes.map(({ name }) => name)
    return [...new Set(pipeline.steps.filter((step) => !isInput(step)).map(({ pass }) => pass))].sort()
  })
  const rules = $derived(pipeline.pass(passName)?.rules ?? [])
  const isSet = $derived(breakpoints.has(ruleName ? { on: 'rule', rule: ruleName } : { on: 'pass', pass: passName }))
</script>

<div class="bar">
  <select aria-label="Pass" bind:value={passName} onchange={() => (ruleName = '')}>
    <option value="" disabled>Choose a pass…</option>
    {#each passNames as name (name)}<option>{name}</option>{/each}
  </select>
  <select aria-label="Rule" bind:value={ruleName} disabled={rules.length === 0}>
    <option value="">Whenever it runs</option>
    {#each rules as { name, summary } (name)}<option value={name} title={summary}>{name}</option>{/each}
  </select>
  <button
    disabled={!passName || isSet}
    onclick={() => toggleBreakpoint(ruleName ? 'rule' : 'pass', ruleName || passName)}
  >
    Add breakpoint
  </button>
</div>
{#if breakpoints.all.length === 0}
  <p class="empty">
    Add a breakpoint on a pass or a rule here, or on a value in the inspector. <kbd>F5</kbd> then continues to it.
  </p>
{:else}
  <ul aria-label="Breakpoints">
    {#each breakpoints.all as { breakpoint, label, enabled }, index (breakpoint)}
      <li>
        <label class="clip">
          <input
            type="checkbox"
            checked={enabled}
            onchange={(event) => breakpoints.enable(index, event.currentTarget.checked)}
          />
          <span class="when muted">{WHEN[breakpoint.on]}</span>
          <code class="clip">{label}{breakpoint.on === 'value' ? ` in @${breakpoint.function}` : ''}</code>
        </label>
        <IconButton icon="close" label="Remove {label}" onclick={() => breakpoints.toggle(breakpoint, label)} />
      </li>
    {/each}
  </ul>
{/if}

<style>
  select {
    max-width: 40%;
  }

  ul {
    margin: 0;
    padding: var(--space-1) 0;
    overflow: auto;
  }

  li {
    display: flex;
    justify-content: space-between;
    padding: 0 var(--space-3);
  }

  li:hover {
    background: var(--surface-hover);
  }

  .when {
    flex: none;
    width: 100px;
    margin-left: var(--space-2);
  }
</style>
