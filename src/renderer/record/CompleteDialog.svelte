<!-- Before an outline is saved: whoever lacks the sources and the tool can see only the functions that were fetched. -->
<script lang="ts">
  import { counted, grouped } from '../../shared/display/format'
  import { messages } from '../state/messages.svelte'
  import { briefly } from '../state/names.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import Dialog from '../ui/Dialog.svelte'
  import { saveRecording } from '../workbench/files'
  import { fetchDumps } from './fetching.svelte'
  import { recorded } from './recorded.svelte'

  const NAMES_SHOWN = 5

  const { onclose }: { onclose: () => void } = $props()
  let dialog: Dialog

  const open = selection.position?.function
  let filter = $state(open !== undefined && recorded.lacks(open) ? open : '')
  const matches = query(
    () => (filter.trim() === '' ? null : { filter, offset: 0, limit: NAMES_SHOWN }),
    (argument) => window.irscope.functions(argument),
  )
  const total = $derived(matches.value?.total ?? 0)
  const fetched = $derived(recorded.facts?.fetched ?? [])

  function list(names: string[], count: number): string {
    const more = count > NAMES_SHOWN ? ` and ${grouped(count - NAMES_SHOWN)} more` : ''
    return names.slice(0, NAMES_SHOWN).map(briefly).join(', ') + more
  }

  function save(): void {
    dialog.close()
    void saveRecording()
  }

  function fetchAndSave(event: SubmitEvent): void {
    event.preventDefault()
    if (filter.trim() === '' || matches.value?.total === 0) return save()
    const wanted = { filter }
    dialog.close()
    void messages.attempt(async () => (await fetchDumps(wanted)) && saveRecording())
  }
</script>

<Dialog bind:this={dialog} title="Complete functions before saving?" {onclose}>
  <form onsubmit={fetchAndSave}>
    <p>
      This recording holds the dumps of {counted(fetched.length, 'function')}. Without your sources and your compiler, a
      colleague cannot fetch any other.
    </p>
    {#if fetched.length > 0}<p class="names mono muted">{list(fetched, fetched.length)}</p>{/if}
    <label>
      Also fetch those that match
      <!-- svelte-ignore a11y_autofocus -->
      <input class="grow" type="search" autofocus spellcheck="false" bind:value={filter} />
    </label>
    <p class="names mono muted">
      {#if matches.value}{total === 0
          ? 'No function matches.'
          : list(
              matches.value.rows.map(({ name }) => name),
              total,
            )}{/if}
    </p>
    <footer>
      {#if total > 0}<button type="button" onclick={save}>Save as it is</button>{/if}
      <button class="primary">{total > 0 ? `Fetch ${counted(total, 'function')} and save` : 'Save as it is'}</button>
    </footer>
  </form>
</Dialog>

<style>
  form {
    width: 520px;
  }

  label {
    display: flex;
    gap: var(--space-3);
  }

  .names {
    min-height: 3em;
    max-height: 6em;
    overflow: auto;
    overflow-wrap: anywhere;
  }

  footer {
    display: flex;
    justify-content: end;
    gap: var(--space-3);
  }
</style>
