<!-- The source of the selected function, linked both ways to its instructions. -->
<script lang="ts">
  import { untrack } from 'svelte'
  import { counted, fileNameOf } from '../../shared/display/format'
  import Footnotes from '../ui/Footnotes.svelte'
  import Inferred from '../diff/Inferred.svelte'
  import WholeModuleOffer from '../graphs/WholeModuleOffer.svelte'
  import { clip } from '../../shared/display/fit-text'
  import { messages } from '../state/messages.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import VirtualList from '../ui/VirtualList.svelte'
  import LineHistory from './LineHistory.svelte'
  import { sourceMarks } from './marks.svelte'
  import { cutAtColumn, idsByLine, type SourceLine } from './places'

  /** In a run, the code marks the instruction that is next, and no more. */
  const { linesOnly = false }: { linesOnly?: boolean } = $props()

  const found = query(
    () => selection.position,
    (at) => window.irscope.sourceMap(at),
  )
  const at = $derived(found.argument)
  const map = $derived(found.value)
  const selected = $derived(map?.places.find(({ id, line }) => id === selection.target && line > 0))

  let chosen = $state.raw<SourceLine & { function: string }>()
  const place: SourceLine | undefined = $derived.by(() => {
    if (!map?.files.length) return undefined
    const holds = chosen && chosen.function === at?.function && map.files.includes(chosen.file)
    return holds ? chosen : { file: map.files[0], line: map.firstLine }
  })
  const file = $derived(place?.file)
  const ids = $derived(map && file !== undefined ? idsByLine(map, file) : new Map<number, number[]>())

  let permissions = $state(0)
  const source = query(
    () => (file === undefined ? null : { file, permissions }),
    async (asked) => at && map && window.irscope.sourceText({ at, file: map.files.indexOf(asked.file) }),
  )
  const read = $derived(source.argument?.file === file ? source.value : undefined)
  const lines = $derived(read?.text?.split(/\r?\n/))
  /** Without the text, only the lines that have instructions. */
  const numbers = $derived(lines?.map((_, index) => index + 1) ?? [...ids.keys()].sort((a, b) => a - b))

  function choose(name: string, line: number): void {
    if (at) chosen = { function: at.function, file: name, line }
  }

  function chooseRow(index: number): void {
    if (file !== undefined) choose(file, numbers[index])
    selection.select(ids.get(numbers[index])?.[0] ?? null)
  }

  function chooseFile(name: string): void {
    if (map) choose(name, [...idsByLine(map, name).keys()][0] ?? 0)
  }

  const allow = (): Promise<void> =>
    messages.attempt(async () => {
      if (at && map && file !== undefined) await window.irscope.allowSource({ at, file: map.files.indexOf(file) })
      permissions++
    })

  $effect(() => {
    if (map && selected) untrack(() => choose(map.files[selected.file], selected.line))
  })

  $effect(() => {
    sourceMarks.current =
      at && place === chosen && !linesOnly ? { function: at.function, ids: ids.get(place?.line ?? 0) ?? [] } : null
    return () => (sourceMarks.current = null)
  })
</script>

{#if found.error}
  <p class="empty">{found.error}</p>
{:else if at && map && place}
  <div class={linesOnly ? 'stack' : 'halves'}>
    <div class="stack">
      <div class="bar">
        {#if map.files.length > 1}
          <select aria-label="Source file" title={file} bind:value={() => place.file, chooseFile}>
            {#each map.files as name, index (index)}<option value={name}>{fileNameOf(name)}</option>{/each}
          </select>
        {:else}
          <span class="clip" title={file}>{fileNameOf(place.file)}</span>
        {/if}
        {#if map.inferred}<Inferred />{/if}
        <span class="grow"></span>
        {#if read && !lines}
          <button class="primary" onclick={allow}>{read.allowed ? 'Locate the file…' : 'Read the file…'}</button>
        {/if}
      </div>
      {#key lines}
        <VirtualList
          label="Source lines"
          count={numbers.length}
          current={numbers.indexOf(place.line)}
          context={2}
          onchoose={chooseRow}
        >
          {#snippet row(index)}
            {const line = $derived(numbers[index])}
            {const count = $derived(ids.get(line)?.length ?? 0)}
            {#if lines}
              <span class="number mono muted">{line}</span>
              {const column = $derived(line === place.line && line === selected?.line ? selected.column : 0)}
              {const [head, word, tail] = $derived(cutAtColumn(clip(lines[index], 500), column))}
              <code class={['text clip grow', { muted: count === 0 }]} title={head + word + tail}>
                {head}{#if word}<mark>{word}</mark>{/if}{tail}
              </code>
              {#if count}<span class="muted" title={counted(count, 'instruction')}>{count}</span>{/if}
            {:else}
              <span class="grow">Line {line}</span> <span class="muted">{counted(count, 'instruction')}</span>
            {/if}
          {/snippet}
        </VirtualList>
      {/key}
      <Footnotes notes={[read?.notice, source.error]} />
      {#if map.unlocated > 0}
        <WholeModuleOffer lack="the counts leave out {counted(map.unlocated, 'instruction')} whose line is not known" />
      {/if}
    </div>
    {#if !linesOnly}<div class="stack">
        {#if place === chosen}
          <div class="bar"><h3 class="heading">Instructions of line {place.line}, over all steps</h3></div>
          <LineHistory {at} files={map.files} place={{ file: place.file, line: place.line }} />
        {:else}
          <p class="empty">Choose a line, or select an instruction, to see what became of that line’s instructions.</p>
        {/if}
      </div>{/if}
  </div>
{:else if map?.unlocated}
  <WholeModuleOffer lack="the lines of its instructions are not known" />
{:else if map}
  <p class="empty">
    This function has no debug locations here. Compile with <code>-g</code> or <code>-gline-tables-only</code> to link it
    to its source.
  </p>
{:else if !selection.position}
  <p class="empty">Choose a function to see its source.</p>
{/if}

<style>
  .halves {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 11fr) minmax(0, 9fr);
    height: 100%;
  }

  .halves > :last-child {
    border-left: 1px solid var(--border);
  }

  select {
    min-width: 0;
  }

  .number {
    flex: none;
    min-width: 4ch;
    text-align: right;
  }

  .text {
    white-space: pre;
    tab-size: 4;
  }

  mark {
    background: var(--occurrence);
    color: inherit;
    font-weight: 700;
  }
</style>
