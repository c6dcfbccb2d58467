<!-- Text with the characters at `indexes` marked. -->
<script lang="ts">
  const { text, indexes }: { text: string; indexes: Iterable<number> } = $props()

  const pieces = $derived.by(() => {
    const marked = new Set(indexes)
    const runs: { text: string; isMarked: boolean }[] = []
    for (let index = 0; index < text.length; index++) {
      const last = runs.at(-1)
      if (last?.isMarked === marked.has(index)) last.text += text[index]
      else runs.push({ text: text[index], isMarked: marked.has(index) })
    }
    return runs
  })
</script>

{#each pieces as piece, index (index)}{#if piece.isMarked}<mark>{piece.text}</mark>{:else}{piece.text}{/if}{/each}

<style>
  mark {
    background: none;
    color: var(--accent);
    font-weight: 700;
  }
</style>
