<!-- A modal dialog, open for as long as it is mounted. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import IconButton from './IconButton.svelte'

  const { title, onclose, children }: { title: string; onclose: () => void; children: Snippet } = $props()

  let dialog: HTMLDialogElement

  /** Closing, unlike unmounting, gives the focus back to where it was. */
  export function close(): void {
    if (!dialog?.open) return
    dialog.close()
    // The element's own event waits for the next frame, by when a key may have opened another dialog.
    queueMicrotask(onclose)
  }

  $effect(() => dialog.showModal())
</script>

<dialog bind:this={dialog} aria-label={title} closedby="any" oncancel={close}>
  <h2>{title}</h2>
  {@render children()}
  <span class="close"><IconButton icon="close" label="Close" onclick={close} /></span>
</dialog>

<style>
  dialog {
    padding: var(--space-5);
    border: 1px solid var(--border);
    border-radius: 8px;
    background: var(--surface-panel);
    box-shadow: var(--shadow);
    color: inherit;
  }

  dialog::backdrop {
    background: #0005;
  }

  h2 {
    margin: 0 0 var(--space-4);
    font-size: var(--text-size-large);
  }

  .close {
    position: absolute;
    top: var(--space-4);
    right: var(--space-4);
  }
</style>
