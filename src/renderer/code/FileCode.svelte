<!-- The input as written, a page at a time. -->
<script lang="ts">
  import { panes } from '../state/panes.svelte'
  import { query } from '../state/query.svelte'
  import { status } from '../state/status.svelte'
  import { grouped } from '../../shared/format'
  import IconButton from '../ui/IconButton.svelte'
  import CodeEditor from './CodeEditor.svelte'
  import FileSwitch from './FileSwitch.svelte'
  import { pageAround, turnPage } from './pages'

  const source = query(
    () => pageAround(panes.filePlace.line),
    (page) => window.irscope.source(page),
  )
  const total = $derived(source.value?.totalLines ?? 0)
  const previous = $derived(turnPage(panes.filePlace.line, -1, total))
  const next = $derived(turnPage(panes.filePlace.line, 1, total))
  let line = $state<number | null>(null)

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault()
    if (line !== null) panes.showFile(Math.max(1, Math.min(total, Math.floor(line))))
  }
</script>

<div class="bar">
  <span class="clip grow"><code>{status.document?.name}</code></span>
  {#if source.argument && (previous || next)}
    {const { offset, limit } = $derived(source.argument)}
    <span class="muted">
      Lines {grouped(offset + 1)}–{grouped(Math.min(total, offset + limit))} of {grouped(total)}
    </span>
    <IconButton icon="left" label="Previous page" disabled={!previous} onclick={() => panes.showFile(previous ?? 1)} />
    <IconButton icon="right" label="Next page" disabled={!next} onclick={() => panes.showFile(next ?? 1)} />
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
    subject={page && `page ${page.offset}`}
    firstLine={(page?.offset ?? 0) + 1}
    place={panes.filePlace}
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
