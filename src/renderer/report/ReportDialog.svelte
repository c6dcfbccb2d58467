<!-- What goes into a report, beside what it will look like. -->
<script lang="ts" module>
  import { REPORT_FORMATS, REPORT_SECTIONS, type ReportFormat } from '../../shared/model/report'

  /** These last from one report to the next. Keeping home folders does not. */
  const habits = $state({ format: 'html' as ReportFormat, sections: [...REPORT_SECTIONS] })
</script>

<script lang="ts">
  import type { ReportOptions } from '../../shared/api/report'
  import { counted } from '../../shared/display/format'
  import { fetchFunctions } from '../record/fetching.svelte'
  import { recorded } from '../record/recorded.svelte'
  import { selection } from '../state/selection.svelte'
  import { status } from '../state/status.svelte'
  import Dialog from '../ui/Dialog.svelte'
  import { copyText, exportReport } from '../workbench/files'
  import FunctionChoice from './FunctionChoice.svelte'
  import { Preview } from './preview.svelte'
  import PreviewPane from './PreviewPane.svelte'

  const { onclose }: { onclose: () => void } = $props()
  let dialog: Dialog

  const at = selection.position
  let wholeModule = $state(!at?.function)
  let chosen = $state.raw(at?.function ? [at.function] : [])
  let stepScope = $state<'all' | 'this' | 'written'>('all')
  let written = $state('')
  let keepsHomePaths = $state(false)

  const options: ReportOptions = $derived({
    ...$state.snapshot(habits),
    functions: wholeModule ? [] : chosen,
    steps: { all: '', this: String(at?.step ?? 0), written }[stepScope],
    keepsHomePaths,
  })
  const obstacle = $derived.by(() => {
    if (status.job) return `Waiting for this to end: ${status.job.label}`
    return wholeModule || chosen.length > 0 ? null : 'Choose a function.'
  })
  const unfetched = $derived(options.functions.filter((name) => recorded.lacks(name)))
  const preview = new Preview(() => (obstacle === null ? options : null))

  function finish(action: () => Promise<void>): void {
    void action()
    dialog.close()
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault()
    finish(() => exportReport(options))
  }
</script>

<Dialog bind:this={dialog} title="Export report" {onclose}>
  <form {onsubmit}>
    <div class="columns">
      <div class="choices">
        <fieldset class="row">
          <legend class="heading">Format</legend>
          {#each Object.entries(REPORT_FORMATS) as [format, { title }] (format)}
            <label><input type="radio" name="format" value={format} bind:group={habits.format} /> {title}</label>
          {/each}
        </fieldset>
        <fieldset>
          <legend class="heading">Functions</legend>
          <label><input type="radio" name="scope" value={true} bind:group={wholeModule} /> Whole module</label>
          <label>
            <input type="radio" name="scope" value={false} bind:group={wholeModule} /> Chosen functions ({chosen.length})
          </label>
          {#if !wholeModule}<FunctionChoice bind:chosen />{/if}
          {#if unfetched.length > 0}
            <button type="button" disabled={status.job !== null} onclick={() => fetchFunctions({ names: unfetched })}>
              Fetch the dumps of {counted(unfetched.length, 'function')}
            </button>
          {/if}
        </fieldset>
        <fieldset>
          <legend class="heading">Steps</legend>
          <label><input type="radio" name="steps" value="all" bind:group={stepScope} /> All that did something</label>
          {#if at}
            <label>
              <input type="radio" name="steps" value="this" bind:group={stepScope} /> Only this step ({at.step})
            </label>
          {/if}
          <span class="row">
            <label><input type="radio" name="steps" value="written" bind:group={stepScope} /> These</label>
            <input
              class="grow"
              aria-label="Step numbers"
              placeholder="0, 7-12, last"
              spellcheck="false"
              bind:value={written}
              oninput={() => (stepScope = 'written')}
            />
          </span>
        </fieldset>
        <fieldset class="sections">
          <legend class="heading">Sections</legend>
          {#each REPORT_SECTIONS as section (section)}
            <label><input type="checkbox" value={section} bind:group={habits.sections} /> {section}</label>
          {/each}
        </fieldset>
        <label><input type="checkbox" bind:checked={keepsHomePaths} /> Keep home folders in paths</label>
      </div>
      <PreviewPane {preview} {obstacle} {keepsHomePaths} />
    </div>
    <div class="buttons">
      {#if habits.format === 'markdown'}
        <button type="button" disabled={!preview.isCurrent} onclick={() => finish(() => copyText(preview.shown!.text))}>
          Copy
        </button>
      {/if}
      <button class="primary" disabled={!preview.isCurrent}>Export…</button>
    </div>
  </form>
</Dialog>

<style>
  .columns {
    display: flex;
    gap: var(--space-5);
    width: min(1280px, 100vw - 90px);
    height: min(800px, 100vh - 160px);
  }

  .choices,
  fieldset {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
  }

  .choices {
    flex: none;
    gap: var(--space-5);
    width: 264px;
    overflow: auto;
  }

  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }

  legend {
    padding: 0 0 var(--space-2);
  }

  .row {
    display: flex;
    flex-direction: row;
    justify-content: space-between;
    gap: var(--space-3);
  }

  .sections {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    text-transform: capitalize;
  }
</style>
