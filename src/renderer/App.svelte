<script lang="ts">
  import { panes } from './state/panes.svelte'
  import { status } from './state/status.svelte'
  import Banner from './ui/Banner.svelte'
  import { DIALOGS } from './workbench/dialogs'
  import DropZone from './workbench/DropZone.svelte'
  import NativeMenus from './workbench/NativeMenus.svelte'
  import Question from './workbench/Question.svelte'
  import Toast from './workbench/Toast.svelte'
  import Welcome from './workbench/Welcome.svelte'
  import Workbench from './workbench/Workbench.svelte'

  // Dismissing overrides it until the engine's error next changes.
  let error = $derived(status.error)

  const { name, unsavedNotes } = $derived(status.document ?? { name: '', unsavedNotes: false })
  const OpenDialog = $derived(panes.dialog && DIALOGS[panes.dialog])
</script>

<svelte:head><title>{name ? `${unsavedNotes ? '• ' : ''}${name} – irscope` : 'irscope'}</title></svelte:head>

<div class="stack">
  {#if error !== null}<Banner kind="error" text={error} ondismiss={() => (error = null)} />{/if}
  {#if status.document}
    {#key status.document.id}<Workbench document={status.document} />{/key}
  {:else if status.current}
    <Welcome />
  {/if}
</div>
<OpenDialog onclose={() => (panes.dialog = null)} />
<Question />
<NativeMenus />
<DropZone />
<Toast />
