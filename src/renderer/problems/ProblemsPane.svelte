<script lang="ts">
  import { messages } from '../state/messages.svelte'
  import { briefly } from '../state/names.svelte'
  import { pagedList } from '../state/paged.svelte'
  import { selection } from '../state/selection.svelte'
  import { status } from '../state/status.svelte'
  import Icon from '../ui/Icon.svelte'
  import VirtualList from '../ui/VirtualList.svelte'
  import { showProblem } from './show'

  const problems = pagedList(
    () => ({}),
    (argument) => window.irscope.problems(argument),
  )

  let chosen = $state<number>()
  const marked = $derived(JSON.stringify(selection.text?.problem))
  const current = $derived(chosen ?? problems.indexOf((problem) => JSON.stringify(problem) === marked) ?? -1)

  function choose(index: number): void {
    chosen = index
    void messages.attempt(async () => {
      const problem = await problems.get(index)
      if (problem) showProblem(problem)
    })
  }
</script>

{#if problems.error}
  <p class="empty">{problems.error}</p>
{:else if problems.total === 0}
  <p class="empty">
    {status.job ? 'No problem found so far.' : 'No problem found.'} Syntax and verifier errors would be listed here.
  </p>
{:else}
  <VirtualList label="Problems" count={problems.total ?? 0} {current} onchoose={choose} onfirst={problems.scrolledTo}>
    {#snippet row(index)}
      {const problem = $derived(problems.at(index))}
      {#if problem}
        <span class={problem.severity}><Icon name={problem.severity} label={problem.severity} /></span>
        <span class="place mono muted">{problem.line}:{problem.column}</span>
        <span class="clip grow" title={problem.message}>{problem.message}</span>
        {#if problem.function !== null}<span class="function mono muted clip">{briefly(problem.function)}</span>{/if}
      {/if}
    {/snippet}
  </VirtualList>
{/if}

<style>
  .error {
    display: flex;
    color: var(--error);
  }

  .warning {
    display: flex;
    color: var(--warning);
  }

  .place {
    min-width: 7ch;
  }

  .function {
    max-width: 30%;
  }
</style>
