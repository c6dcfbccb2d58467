<!-- Every instruction that a source line has at any step, and the passes that touched each. -->
<script lang="ts">
  import type { Position } from '../../shared/api'
  import type { LifeEvent } from '../../shared/model/changes'
  import { describe, eventAt, SIGNS, TONES } from '../blame/life'
  import { clip } from '../../shared/display/fit-text'
  import { withBriefNames } from '../state/names.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import { passName } from '../timeline/labels'
  import VirtualList from '../ui/VirtualList.svelte'
  import type { SourceLine } from './places'

  /** `files` are those of the source map at `at`. */
  const { at, files, place }: { at: Position; files: string[]; place: SourceLine } = $props()

  const found = query(
    () => ({ function: at.function, ...place }),
    ({ file, line }) => window.irscope.sourceLives({ at, file: files.indexOf(file), line }),
    { live: true },
  )
  const lives = $derived(found.value ?? [])
  const current = $derived(lives.findIndex((life) => life.some(({ id }) => id === selection.target)))

  const now = (life: LifeEvent[]): LifeEvent => eventAt(life, at) ?? life[0]
</script>

{#if found.error}
  <p class="empty">{found.error}</p>
{:else if lives.length > 0}
  <VirtualList
    label="History of the line"
    count={lives.length}
    {current}
    onchoose={(index) => selection.select(now(lives[index]).id)}
  >
    {#snippet row(index)}
      {const life = $derived(lives[index])}
      {const event = $derived(eventAt(life, at))}
      {const last = $derived(life[life.length - 1])}
      <code
        class={['clip grow', { gone: event?.event === 'removed', muted: !event || event.event === 'removed' }]}
        title={clip(now(life).text, 2000)}
      >
        {clip(withBriefNames(now(life).text), 200)}
      </code>
      <span class="trail clip" title={life.map((event) => `${event.step}: ${describe(event)}`).join('\n')}>
        {#if last.pass === 'input'}
          <span class="muted">untouched</span>
        {:else}
          {#each life.slice(-4) as { event, pass }, index (index)}
            {#if pass !== 'input'}<span style:color={TONES[event]}>{SIGNS[event]}</span>{/if}
          {/each}
          {passName(last.pass)}
        {/if}
      </span>
    {/snippet}
  </VirtualList>
{:else if found.value}
  <p class="empty">No instruction of this function comes from line {place.line}, at any step.</p>
{/if}

<style>
  .gone {
    text-decoration: line-through;
  }

  .trail {
    flex: 0 1 auto;
    max-width: 40%;
  }
</style>
