<script lang="ts">
  import { withBriefNames } from '../state/names.svelte'
  import IconButton from '../ui/IconButton.svelte'
  import { points } from './points.svelte'
  import { runs } from './runs.svelte'

  const run = $derived(runs.current)
  const EXAMPLES = '%i > 5 && %p != null, %x is poison, or hits == 100'
</script>

{#if points.breakpoints.length + points.watches.length === 0}
  <p class="empty">Click left of a line to break there, or watch a row under Memory.</p>
{:else}
  <ul aria-label="Breakpoints of the run">
    {#each points.breakpoints as breakpoint, index (`${breakpoint.id} ${breakpoint.function}`)}
      {const { label, condition } = $derived(breakpoint)}
      <li>
        <button
          class="link mono clip grow"
          title="{label} in @{breakpoint.function}"
          onclick={() => run.show(breakpoint)}
        >
          {withBriefNames(label)}
        </button>
        <input
          class="mono"
          aria-label="Condition for {label}"
          placeholder="if %i > 5"
          title="Such as {EXAMPLES}"
          value={condition}
          onchange={(event) => points.setCondition(index, event.currentTarget.value.replace(/^\s*if\s/, ''))}
        />
        <IconButton icon="close" label="Remove {label}" onclick={() => points.toggle(breakpoint)} />
      </li>
      {#if points.problems[index]}<li class="problem">It never holds: {points.problems[index]}</li>{/if}
    {/each}
    {#each points.watches as watch (watch)}
      <li>
        <span class="clip grow">A write to <code>{withBriefNames(watch.label)}</code></span>
        <IconButton icon="close" label="Remove {watch.label}" onclick={() => points.toggleWatch(watch)} />
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    margin: 0;
    padding: 0;
    overflow: auto;
  }

  li {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-1) var(--space-3);
  }

  input {
    width: 40%;
  }

  .problem {
    color: var(--error);
  }
</style>
