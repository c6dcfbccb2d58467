<!-- Opens a file that is dropped anywhere on the window. -->
<script lang="ts">
  import { openDropped } from './files'

  /** The elements that the drag has entered and not left. */
  let depth = $state(0)

  const forFiles =
    (handle: (files: FileList) => void) =>
    (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      event.stopPropagation()
      handle(event.dataTransfer.files)
    }

  function drop([file]: FileList): void {
    depth = 0
    if (file) void openDropped(file)
  }
</script>

<svelte:window
  ondragentercapture={forFiles(() => depth++)}
  ondragleavecapture={forFiles(() => depth--)}
  ondragovercapture={forFiles(() => {})}
  ondropcapture={forFiles(drop)}
/>

{#if depth > 0}<div>Drop to open</div>{/if}

<style>
  div {
    position: fixed;
    inset: var(--space-3);
    z-index: 600;
    display: grid;
    place-content: center;
    border: 2px dashed var(--accent);
    border-radius: 8px;
    background: color-mix(in srgb, var(--surface-selected) 88%, transparent);
    font-size: 20px;
    pointer-events: none;
  }
</style>
