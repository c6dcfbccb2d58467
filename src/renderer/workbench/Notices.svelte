<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity'
  import type { OpenDocument } from '../../shared/model/timeline'
  import { rerunFrom } from '../pipeline/actions.svelte'
  import RecordingNotices from '../record/RecordingNotices.svelte'
  import { app } from '../state/app.svelte'
  import { panes } from '../state/panes.svelte'
  import { pipeline } from '../state/pipeline.svelte'
  import Banner from '../ui/Banner.svelte'
  import { lostByReload, reload } from './place.svelte'

  const { document }: { document: OpenDocument } = $props()

  const OPTNONE = 'This function is marked optnone, as clang does at -O0, so the passes left it alone.'
  const dismissed = new SvelteSet<string>()
  const isOptnone = $derived(pipeline.steps.some(({ skipped }) => skipped?.includes('optnone')))
  const isChanged = $derived(app.state.changedOnDisk)
  const lost = $derived(lostByReload(document))
  /** A reload that was held back stays the user's to start, even once nothing would be lost. */
  let isHeldBack = $state(false)
  $effect(() => {
    if (!isChanged || lost) isHeldBack = isChanged
  })
</script>

<RecordingNotices />
{#if isHeldBack && !dismissed.has('changed')}
  <Banner
    kind="warning"
    text="The file has changed on disk.{lost ? ` Reloading it would lose ${lost}.` : ''}"
    ondismiss={() => dismissed.add('changed')}
  >
    <button class="link" onclick={reload}>Reload</button>
  </Banner>
{/if}
{#if document.cannotOptimize !== null && document.problemCount > 0 && !dismissed.has(document.cannotOptimize)}
  {const text = $derived(document.cannotOptimize)}
  <Banner kind="warning" {text} ondismiss={() => dismissed.add(text)}>
    <button class="link" onclick={() => panes.showDock('Problems')}>Show problems</button>
  </Banner>
{/if}
{#each document.notices.filter((text) => !dismissed.has(text)) as text, index (index)}
  <Banner kind="info" {text} ondismiss={() => dismissed.add(text)} />
{/each}
{#if isOptnone && !document.overrideOptnone && !dismissed.has(OPTNONE)}
  <Banner kind="info" text={OPTNONE} ondismiss={() => dismissed.add(OPTNONE)}>
    <button class="link" onclick={() => rerunFrom(0, true)}>Optimise anyway</button>
  </Banner>
{/if}
