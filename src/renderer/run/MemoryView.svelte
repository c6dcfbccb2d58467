<!-- One object in memory, laid out by type. -->
<script lang="ts">
  import { untrack } from 'svelte'
  import { counted } from '../../shared/display/format'
  import type { MemoryRow } from '../../shared/model/run'
  import { messages } from '../state/messages.svelte'
  import { withBriefNames } from '../state/names.svelte'
  import { query } from '../state/query.svelte'
  import IconButton from '../ui/IconButton.svelte'
  import VirtualRows from '../ui/VirtualRows.svelte'
  import { points } from './points.svelte'
  import { runs } from './runs.svelte'
  import ValueText from './ValueText.svelte'

  const run = $derived(runs.current)
  const PAGE = 100
  const ROW_HEIGHT = 20
  /** A page cannot scroll much further. */
  const MOST_ROWS = 1_000_000

  /** What the user has chosen to lay each object out as, by its serial. */
  const types = $state<Record<number, string>>({})
  const serial = $derived(run.memory?.serial ?? -1)
  const type = $derived(types[serial] ?? '')
  let first = $state(0)
  let top = $state(0)
  const page = query(
    () => run.memory && { side: run.side, place: run.memory, type, offset: first - (first % PAGE), moment: run.moment },
    ({ side, place, type, offset }) => window.irscope.runMemory({ side, place, type, offset, limit: 2 * PAGE }),
  )
  const subject = $derived(JSON.stringify([page.argument?.place, page.argument?.type]))

  $effect(() => {
    void subject
    untrack(() => (top = (page.value?.marked ?? 0) * ROW_HEIGHT))
  })

  function showGlobal({ value }: HTMLInputElement): void {
    if (value.trim())
      void messages.attempt(async () =>
        run.showMemory(await window.irscope.runGlobal({ side: run.side, name: value.trim().replace(/^@/, '') })),
      )
  }

  const nameOf = (row: MemoryRow): string => `${page.value?.name} +${row.offset}`

  function showTrail(row: MemoryRow): void {
    if (run.memory)
      void run.showTrail(
        nameOf(row),
        window.irscope.runTrail({ side: run.side, place: { ...run.memory, offset: row.offset }, size: row.size }),
      )
  }
</script>

<div class="bar">
  <span class="clip grow" title={page.value?.name}>
    {#if page.value}<code>{withBriefNames(page.value.name)}</code>
      <span class="muted">{counted(page.value.size, 'byte')}</span>{/if}
  </span>
  {#if run.memory}
    <input
      class="mono"
      aria-label="Type to lay it out as"
      title="The type to lay it out as"
      placeholder={page.value?.type ?? 'type'}
      value={type}
      onchange={(event) => (types[serial] = event.currentTarget.value)}
    />
  {/if}
  <input
    class="mono"
    aria-label="Global to show"
    placeholder="@global"
    onchange={(event) => showGlobal(event.currentTarget)}
  />
</div>
{#if page.value && page.argument}
  {const { total, rows, marked } = $derived(page.value)}
  {const { offset, place } = $derived(page.argument)}
  <VirtualRows
    count={Math.min(total, MOST_ROWS)}
    rowHeight={ROW_HEIGHT}
    role="list"
    aria-label="Memory"
    tabindex={0}
    bind:top
    onfirst={(index) => (first = index)}
  >
    {#snippet row(index)}
      {const value = $derived(index >= offset ? rows.at(index - offset) : undefined)}
      <div role="listitem" class={{ marked: index === marked }}>
        {#if value}
          {const watch = $derived({
            side: run.side,
            serial: place.serial,
            address: place.start + value.offset,
            size: value.size,
            label: nameOf(value),
          })}
          <code class="muted" title={value.bytes}>+{value.offset}</code>
          <code class="clip muted" title="{value.path} {value.type}">{value.path} {value.type}</code>
          <ValueText {value} ontrail={() => showTrail(value)} />
          <code class="bytes clip muted" title={value.bytes}>{value.bytes}</code>
          <IconButton
            icon="watch"
            label="Break when +{value.offset} is written"
            aria-pressed={Boolean(points.findWatch(watch))}
            onclick={() => points.toggleWatch(watch)}
          />
        {/if}
      </div>
    {/snippet}
  </VirtualRows>
{:else}
  <p class="empty">{withBriefNames(page.error ?? 'Click a pointer among the values, or name a global.')}</p>
{/if}

<style>
  input {
    width: 30%;
  }

  [role='listitem'] {
    display: grid;
    grid-template-columns: minmax(5ch, auto) minmax(0, 4fr) minmax(0, 3fr) minmax(0, 4fr) 24px;
    align-items: center;
    gap: var(--space-3);
    height: var(--row-height);
    padding: 0 var(--space-3);
  }

  /* The bytes give way to what they mean, and stay in the offset's tooltip. */
  @container run (width < 1000px) {
    [role='listitem'] {
      grid-template-columns: minmax(5ch, auto) minmax(0, 4fr) minmax(0, 3fr) 24px;
    }

    .bytes {
      display: none;
    }
  }

  [role='listitem'] > :global(button:last-child) {
    height: 100%;
  }

  .marked {
    background: var(--surface-bar);
  }
</style>
