<!-- The open document against a second file or recording. -->
<script lang="ts">
  import ModuleDiff from '../diff/ModuleDiff.svelte'
  import { messages } from '../state/messages.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import { status } from '../state/status.svelte'
  import IconButton from '../ui/IconButton.svelte'
  import { COMPARE } from './commands'
  import Runs from './Runs.svelte'

  const found = query(
    () => true,
    () => window.irscope.otherRun(),
    { live: true },
  )
  const other = $derived(found.value)
  const step = $derived(selection.position?.step ?? 0)
</script>

{#if found.error}
  <p class="empty">{found.error}</p>
{:else if other}
  <div class="bar">
    <span class="clip" title={status.document?.name}><b>A</b> {status.document?.name}</span>
    {#if other.lastStep === 0}<span class="muted">{step ? `after step ${step}` : 'as read'}</span>{/if}
    <span class="muted" aria-hidden="true">→</span>
    <span class="clip grow" title={other.name}><b>B</b> {other.name}</span>
    <button class="quiet" onclick={COMPARE.choose.run}>Change…</button>
    <IconButton icon="close" label="Stop comparing" onclick={() => messages.attempt(window.irscope.closeOtherRun)} />
  </div>
  {#key other.id}
    {#if other.lastStep === 0}
      <ModuleDiff before={{ run: 'main', step }} after={{ run: 'other', step: 0 }} />
    {:else}
      <Runs />
    {/if}
  {/key}
{:else if other === null}
  <div class="empty">
    <p>Diff this module against another IR file, or align this run with another recording and step both together.</p>
    <button class="primary" onclick={COMPARE.choose.run}>Choose a file…</button>
  </div>
{/if}
