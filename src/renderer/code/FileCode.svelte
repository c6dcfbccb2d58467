<!-- The input as written, or the module after a step, a page at a time. -->
<script lang="ts">
  import type { TextPlace } from '../../shared/api/reading'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import { status } from '../state/status.svelte'
  import { grouped } from '../../shared/display/format'
  import IconButton from '../ui/IconButton.svelte'
  import CodeEditor from './CodeEditor.svelte'
  import FileSwitch from './FileSwitch.svelte'
  import { pageAround, turnPage } from './pages'

  const { place }: { place: TextPlace } = $props()

  const source = query(
    () => ({ ...pageAround(place.line), step: place.step }),
    (page) => window.irscope.source(page),
  )
  const total = $derived(source.value?.totalLines ?? 0)
  const previous = $derived(turnPage(place.line, -1, total))
  const next = $derived(turnPage(place.line, 1, total))
  let line = $state<number | null>(null)

  const show = (line: number): void => selection.showText({ step: place.step, line })

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault()
    if (line !== null) show(Math.max(1, Math.min(total, Math.floor(line))))
  }
</script>

<div class="bar">
  <span class="clip grow">
    <code>{status.document?.name}</code>
    <span class="muted">
      {#if !source.value}loading…{:else if source.value.form === 'whole'}the module after step {grouped(place.step)}
      {:else if source.value.form === 'pieces'}the newest dump of each part at step {grouped(place.step)}{/if}
    </span>
  </span>
  {#if source.argument && (previous || next)}
    {const { offset, limit } = $derived(source.argument)}
    <span class="muted">
      Lines {grouped(offset + 1)}–{grouped(Math.min(total, offset + limit))} of {grouped(total)}
    </span>
    <IconButton icon="left" label="Previous page" disabled={!previous} onclick={() => show(previous ?? 1)} />
    <IconButton icon="right" label="Next page" disabled={!next} onclick={() => show(next ?? 1)} />
  {/if}
  <form {onsubmit}><input type="number" aria-label="Go to line" placeholder="Go to line" bind:value={line} /></form>
  <FileSwitch />
</div>
{#if source.error}
  <p class="empty">{source.error}</p>
{:else}
  {const page = $derived(source.argument)}
  <CodeEditor
    code={source.value?.code}
    subject={page && `${page.step} ${page.offset}`}
    firstLine={(page?.offset ?? 0) + 1}
  />
{/if}

<style>
  form input {
    width: 90px;
    height: 22px;
  }

  input::-webkit-inner-spin-button {
    display: none;
  }
</style>
