<!-- The parts in which two modules differ, over the diff of the chosen one. -->
<script lang="ts">
  import { counted } from '../../shared/display/format'
  import { readable } from '../state/names.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import VirtualList from '../ui/VirtualList.svelte'
  import { DIFF } from './commands'
  import Counts from './Counts.svelte'
  import DiffPanel from './DiffPanel.svelte'
  import Footnotes from '../ui/Footnotes.svelte'
  import { diffQuery, type Sides } from './request.svelte'
  import { diffs } from './settings.svelte'
  import Switch from '../workbench/Switch.svelte'

  const { before, after }: Sides = $props()

  const ROW_HEIGHT = 22
  const MOST_ROWS = 4.5

  const asked = $derived({ before, after, options: diffs.options })
  const found = query(
    () => asked,
    (argument) => window.irscope.diffModules(argument),
  )
  const isStale = $derived(JSON.stringify(found.argument) !== JSON.stringify(asked))
  const parts = $derived(found.value?.parts ?? [])
  const selected = $derived(selection.position?.function)
  // Choosing a part overrides it until another function is selected.
  let wanted: string | null | undefined = $derived(selected)
  const current = $derived(
    Math.max(
      0,
      parts.findIndex((part) => part.function === wanted),
    ),
  )
  const diff = diffQuery(() =>
    found.argument && parts[current]
      ? { before: found.argument.before, after: found.argument.after, function: parts[current].function }
      : null,
  )

  const choose = (index: number): void => void (wanted = parts[(index + parts.length) % parts.length].function)
</script>

{#if found.error}
  <p class="empty">{found.error}</p>
{:else if before.run === after.run && before.step === after.step}
  <p class="empty">Nothing to compare yet. Press <kbd>]</kbd> to go to the next change.</p>
{:else if !found.value || (isStale && parts.length === 0)}
  <p class="empty">Comparing the modules…</p>
{:else if parts.length === 0}
  <div class="empty">
    <p>No difference was found between the modules.</p>
    <Switch command={DIFF.debugInfo} text="Debug" />
    <Switch command={DIFF.metadata} text="Metadata" />
    <Switch command={DIFF.text} text="Text" />
  </div>
  <Footnotes notes={found.value.notices} />
{:else}
  <div class="stack found" aria-busy={isStale}>
    <div class="parts stack" style:height="{Math.min(parts.length, MOST_ROWS) * ROW_HEIGHT + 1}px">
      <VirtualList label="Parts that differ" count={parts.length} {current} onchoose={choose}>
        {#snippet row(index)}
          {const { function: name, kind, counts } = $derived(parts[index])}
          {#if name === null}
            <span class="clip">{found.value?.isWhole ? 'The whole text' : 'Globals, types and declarations'}</span>
          {:else}
            <code class="clip" title={name}>@{readable(name)}</code>
          {/if}
          {#if kind !== 'changed'}<span style:color="var(--{kind})">{kind}</span>{:else}<Counts {counts} />{/if}
          {#if index === current && parts.length > MOST_ROWS}
            <span class="place muted">{index + 1} of {counted(parts.length, 'part')}</span>
          {/if}
        {/snippet}
      </VirtualList>
    </div>
    <DiffPanel
      {diff}
      whenSame="No line differs"
      notices={found.value.notices}
      onleave={parts.length > 1 ? (by) => choose(current + by) : undefined}
    />
  </div>
{/if}

<style>
  .found {
    flex: 1 1 0;
  }

  /* Late, so that a quick answer does not flicker. */
  [aria-busy='true'] {
    opacity: 0.4;
    transition: opacity 0s 0.2s;
  }

  .parts {
    flex: none;
    border-bottom: 1px solid var(--border);
    background: var(--surface-panel);
  }

  .place {
    margin-left: auto;
  }
</style>
