<script lang="ts">
  import { clip } from '../../shared/display/fit-text'
  import { bothNames, readable } from '../state/names.svelte'
  import { query } from '../state/query.svelte'
  import Matched from '../ui/Matched.svelte'
  import Picker from '../ui/Picker.svelte'
  import { goToSymbol } from './actions'

  const { onclose }: { onclose: () => void } = $props()

  let text = $state('')
  const found = query(
    () => text,
    (typed) => window.irscope.symbols(typed),
  )
</script>

<Picker
  title="Go to a symbol"
  placeholder="Some letters of a function, a global or a type"
  nothing={found.error ?? 'No symbol matches.'}
  bind:text
  items={found.error ? [] : found.argument === text ? found.value : undefined}
  onchoose={goToSymbol}
  {onclose}
>
  {#snippet row({ kind, name, text, indexes })}
    <code class="clip grow" title={bothNames(name)}>
      <Matched {text} {indexes} />
      {#if readable(name) !== name && readable(name) !== text}<span class="muted">
          {clip(readable(name), 200)}
        </span>{/if}
    </code>
    <span class="muted">{kind}</span>
  {/snippet}
</Picker>

<style>
  code span {
    margin-left: var(--space-3);
    font-size: var(--text-size-small);
  }
</style>
