<!-- A virtual listbox or tree with one current row, which the mouse and the keys choose. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { AriaAttributes } from 'svelte/elements'
  import { rowAfterKey } from './rows'
  import VirtualRows from './VirtualRows.svelte'

  interface Props {
    label: string
    id?: string
    role?: 'listbox' | 'tree'
    count: number
    /** −1 for none. */
    current: number
    /** Rows to keep in view on each side of the current one. */
    context?: number
    row: Snippet<[number]>
    aria?: (index: number) => AriaAttributes
    onchoose: (index: number) => void
    /** Takes the other keys, and says whether it used one. */
    onkey?: (key: string) => boolean
    onfirst?: (index: number) => void
  }

  const ownId = $props.id()
  const {
    label,
    id = ownId,
    role = 'listbox',
    count,
    current,
    context = 0,
    row: content,
    aria,
    onchoose,
    onkey,
    onfirst,
  }: Props = $props()

  let rows: VirtualRows

  export const focus = (): void => rows.focus()
  /** The row that a key moves to, or null if it is no key for moving. */
  export const rowAfter = (key: string): number | null => rowAfterKey(key, current, count, rows.pageSize())

  const shown = $derived(current)
  $effect(() => {
    if (shown >= 0) for (const by of [context, -context, 0]) rows.reveal(Math.max(0, shown + by))
  })

  function onkeydown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return
    const index = rowAfter(event.key)
    if (index !== null) onchoose(index)
    if (index !== null || onkey?.(event.key)) event.preventDefault()
  }
</script>

<VirtualRows
  bind:this={rows}
  {count}
  rowHeight={22}
  {id}
  {role}
  tabindex={0}
  aria-label={label}
  aria-activedescendant={current < 0 ? undefined : `${id}-${current}`}
  {onkeydown}
  {onfirst}
>
  {#snippet row(index)}
    <div
      id="{id}-{index}"
      class="row"
      role={role === 'tree' ? 'treeitem' : 'option'}
      aria-selected={index === current}
      {...aria?.(index) ?? { 'aria-posinset': index + 1, 'aria-setsize': count }}
      onclick={() => onchoose(index)}
    >
      {@render content(index)}
    </div>
  {/snippet}
</VirtualRows>

<style>
  .row {
    display: flex;
    align-items: center;
    gap: 6px;
    height: var(--row-height);
    padding: 0 var(--space-3);
    white-space: nowrap;
    cursor: default;
    user-select: none;
  }

  .row:hover {
    background: var(--surface-hover);
  }

  .row[aria-selected='true'] {
    background: var(--surface-selected);
    box-shadow: inset 2px 0 var(--accent);
  }

  /* The ring goes round the current row, if one is drawn, and not round the whole list. */
  :global(:focus-visible:has(> * > [aria-selected='true'])) {
    outline: none;
  }

  :global(:focus-visible) > :global(*) > .row[aria-selected='true'] {
    outline: 1px solid var(--accent);
    outline-offset: -1px;
  }
</style>
