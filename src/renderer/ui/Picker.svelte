<!-- A dialog in which typing narrows a list, and Enter takes the current row. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte'
  import Dialog from './Dialog.svelte'
  import VirtualList from './VirtualList.svelte'

  interface Props {
    title: string
    placeholder: string
    text: string
    /** Undefined while those for `text` are on their way. */
    items: Item[] | undefined
    /** What to say when there are none. */
    nothing: string
    row: Snippet<[Item]>
    onchoose: (item: Item) => void
    onclose: () => void
  }

  let { title, placeholder, text = $bindable(), items, nothing, row: content, onchoose, onclose }: Props = $props()

  const id = $props.id()
  let dialog: Dialog
  let list = $state<VirtualList>()
  let shown = $state.raw<Item[]>()
  let current = $state(0)
  let wantsChoice = $state(false)
  let chosen: Item | undefined

  $effect(() => {
    if (!items) return
    shown = items
    if (wantsChoice) choose(items[current])
  })

  function choose(item: Item | undefined): void {
    wantsChoice = false
    chosen = item
    if (item) dialog.close()
  }

  /** The choice waits for the focus to go back, since it may move the focus or open another dialog. */
  function closed(): void {
    const take = onchoose
    onclose()
    if (chosen) take(chosen)
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'Enter') wantsChoice = true
    else if (/^(Arrow|Page)(Up|Down)$/.test(event.key)) current = list?.rowAfter(event.key) ?? current
    else return
    event.preventDefault()
  }
</script>

<Dialog bind:this={dialog} {title} onclose={closed}>
  <div class="stack">
    <input
      bind:value={text}
      role="combobox"
      aria-label={title}
      aria-expanded={Boolean(shown?.length)}
      aria-controls={id}
      aria-activedescendant={shown?.length ? `${id}-${current}` : undefined}
      {placeholder}
      spellcheck="false"
      oninput={() => (current = 0)}
      {onkeydown}
    />
    {#if shown?.length}
      {const rows = $derived(shown)}
      <VirtualList
        bind:this={list}
        {id}
        label="Matches"
        count={rows.length}
        {current}
        onchoose={(index) => choose(rows[index])}
      >
        {#snippet row(index)}{@render content(rows[index])}{/snippet}
      </VirtualList>
    {:else}
      <p class="empty" role="status">{shown ? nothing : 'Looking…'}</p>
    {/if}
  </div>
</Dialog>

<style>
  div {
    gap: var(--space-3);
    width: min(720px, 80vw);
    height: min(420px, 65vh);
  }

  div input {
    flex: none;
    height: 30px;
    font-size: var(--text-size-large);
  }
</style>
