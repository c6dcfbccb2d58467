<!-- The inspector for a selection that does not exist at this step: where it went, or when it comes. -->
<script lang="ts">
  import type { Position, Target } from '../../shared/api'
  import Inferred from '../diff/Inferred.svelte'
  import { clip } from '../../shared/display/fit-text'
  import { selection } from '../state/selection.svelte'
  import { lifeQuery } from './actions.svelte'
  import { describe, eventAt } from './life'
  import Life from './Life.svelte'

  const { at, target }: { at: Position; target: Target } = $props()

  const answer = lifeQuery(
    () => at,
    () => target,
  )
  const life = $derived(answer.value ?? [])
  const last = $derived(eventAt(life, at))
</script>

{#if life.length > 0}
  {const event = $derived(last ?? life[0])}
  {const heir = $derived(event.replacedBy)}
  <div class="absent" role="region" aria-label="Inspector">
    <div class="fate">
      <code>{clip(event.text, 2000)}</code>
      {#if !last}
        <p>Does not exist yet. It is {describe(event)} at step {event.step}.</p>
      {:else if event.event !== 'removed'}
        <p>Cannot be inspected at this step.</p>
      {:else}
        <p>
          It was {describe(event)} at step {event.step}.
          {#if event.inferred}<Inferred />{/if}
        </p>
        {#if heir}
          <p>
            Its users took
            {#if heir.id}
              <button class="link mono" onclick={() => selection.select(heir.id)}>{clip(heir.text, 300)}</button>
            {:else}
              <span class="mono">{clip(heir.text, 300)}</span>
            {/if}
          </p>
        {/if}
      {/if}
    </div>
    <Life {life} {at} />
  </div>
{:else if answer.argument || answer.error || typeof target === 'string'}
  <p class="empty">
    The selection does not exist at this step. Press <kbd>[</kbd> or <kbd>]</kbd> to go to one where it does.
  </p>
{/if}

<style>
  .absent {
    flex: 1;
    overflow: hidden auto;
    contain: strict;
  }

  .fate {
    padding: var(--space-3);
    overflow-wrap: anywhere;
  }

  code {
    color: var(--text-muted);
  }

  p {
    margin: var(--space-3) 0 0;
  }

  button.link {
    white-space: normal;
  }
</style>
