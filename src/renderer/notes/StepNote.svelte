<script lang="ts">
  import type { Position } from '../../shared/api'
  import { editNote } from './commands'
  import { notes } from './notes.svelte'

  const { at }: { at: Position } = $props()
  const note = $derived(notes.onStep(at))
</script>

{#if note}
  <button class="link clip" title={note.text} onclick={() => editNote(note)}>⚑ {note.text || 'Bookmarked'}</button>
{/if}
