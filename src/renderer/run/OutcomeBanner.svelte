<script lang="ts">
  import type { RunOutcome } from '../../shared/model/run'
  import { messages } from '../state/messages.svelte'
  import { withBriefNames } from '../state/names.svelte'
  import Banner from '../ui/Banner.svelte'
  import { runs } from './runs.svelte'

  const run = $derived(runs.current)
  const { outcome }: { outcome: RunOutcome } = $props()

  const KINDS = { returned: 'info', exited: 'info', ub: 'error', unsupported: 'warning', limit: 'warning' } as const
  let result = $state('')

  function supply(event: SubmitEvent): void {
    event.preventDefault()
    void messages.attempt(() => run.supply(result))
  }
</script>

<Banner kind={KINDS[outcome.outcome]} text={withBriefNames(outcome.message)}>
  {#if outcome.earlier}
    {const { place, step, note } = $derived(outcome.earlier)}
    <button class="link clip" title={place?.text} onclick={() => run.move({ steps: step })}>
      Go back: {withBriefNames(note)}
    </button>
  {/if}
  {#if outcome.callee}
    {const { name, type } = $derived(outcome.callee)}
    <form onsubmit={supply}>
      {#if type !== 'void'}
        <label>
          Result <code>{type}</code> <input class="mono" aria-label="Result of @{name}" required bind:value={result} />
        </label>
      {/if}
      <button>{type === 'void' ? 'Skip the call' : 'Use it'}</button>
    </form>
  {/if}
</Banner>

<style>
  form {
    display: flex;
    gap: var(--space-3);
    color: var(--text);
  }

  input {
    width: 100px;
  }
</style>
