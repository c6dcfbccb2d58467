<script lang="ts">
  import { grouped } from '../../shared/display/format'
  import FunctionName from '../functions/FunctionName.svelte'
  import { status } from '../state/status.svelte'
  import VirtualList from '../ui/VirtualList.svelte'
  import { saveAs } from '../workbench/files'
  import { dismiss, editNote, showNote } from './commands'
  import { notes } from './notes.svelte'

  let current = $derived(notes.all.findIndex(({ id }) => id === notes.here?.id))
  const chosen = $derived(current < 0 ? undefined : notes.all[current])

  function choose(index: number): void {
    current = index
    showNote(notes.all[index])
  }

  function onkey(key: string): boolean {
    const action = { Enter: editNote, Delete: dismiss }[key]
    if (chosen) action?.(chosen)
    return action !== undefined
  }
</script>

{#if notes.all.length === 0}
  <p class="empty">
    Press <kbd>K</kbd> to bookmark the selected instruction or the step, and <kbd>Shift+K</kbd> to write a note on it.
  </p>
{:else}
  <div class="bar">
    <button class="quiet" disabled={!chosen} title="Enter" onclick={() => onkey('Enter')}>Edit</button>
    <button class="quiet" disabled={!chosen} title="Delete" onclick={() => onkey('Delete')}>Delete</button>
    <span class="grow"></span>
    {#if status.document?.unsavedNotes}<button class="link" onclick={saveAs}>Not saved: save the recording</button>{/if}
  </div>
  <VirtualList label="Bookmarks and notes" count={notes.all.length} {current} onchoose={choose} {onkey}>
    {#snippet row(index)}
      {const { at, label, text, stale } = $derived(notes.all[index])}
      <span class="function clip"><FunctionName name={at.function} /></span>
      <span class="mono muted clip grow" title={label}>{grouped(at.step)} {label}</span>
      {#if stale}<span class="muted">(changed since)</span>{/if}
      <span class="clip grow" title={text}>{text}</span>
    {/snippet}
  </VirtualList>
{/if}

<style>
  .function {
    flex: 0 0 20%;
  }
</style>
