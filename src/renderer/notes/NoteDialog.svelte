<script lang="ts">
  import { messages } from '../state/messages.svelte'
  import Dialog from '../ui/Dialog.svelte'
  import { addNote, removeNote } from './commands'
  import { notes } from './notes.svelte'

  const { onclose }: { onclose: () => void } = $props()

  const note = notes.edited
  let dialog: Dialog
  let text = $state(note?.text ?? '')
  let isRemoved = false

  /** However the dialog closes, what was typed is kept. */
  function closed(): void {
    if (!note && text) void addNote(text)
    else if (note && isRemoved) void removeNote(note)
    else if (note && text !== note.text) void messages.attempt(() => window.irscope.editNote({ id: note.id, text }))
    onclose()
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey) return
    event.preventDefault()
    dialog.close()
  }

  function remove(): void {
    isRemoved = true
    dialog.close()
  }
</script>

<Dialog
  bind:this={dialog}
  title="Note on this {(note ? note.local : notes.local) === null ? 'step' : 'instruction'}"
  onclose={closed}
>
  <textarea bind:value={text} aria-label="Note" rows="5" {onkeydown}></textarea>
  <div class="buttons">
    <span class="muted grow"><kbd>Shift+Enter</kbd> starts a new line.</span>
    {#if note}<button onclick={remove}>Delete</button>{/if}
    <button class="primary" onclick={() => dialog.close()}>Done</button>
  </div>
</Dialog>

<style>
  textarea {
    width: 440px;
    padding: var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    color: inherit;
    font: inherit;
    resize: vertical;
  }
</style>
