<!-- How the search is to tell that the program is broken. -->
<script lang="ts" module>
  import type { CulpritSearch } from '../../shared/api/verdicts'

  /** What was last entered. */
  const form = $state({ way: 'program', args: '', test: '', seconds: null as number | null, function: '' })
</script>

<script lang="ts">
  import { recorded } from '../record/recorded.svelte'
  import { bothNames, briefly } from '../state/names.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import Dialog from '../ui/Dialog.svelte'
  import { findCulprit } from './actions'

  const { onclose }: { onclose: () => void } = $props()
  let dialog: Dialog

  const at = selection.position
  const name = at?.function ?? ''
  if (name !== form.function) Object.assign(form, { function: name, args: '' })
  if ((form.way === 'function' && !at) || (form.way === 'test' && !recorded.facts)) form.way = 'program'

  const signature = query(
    () => at && { ...at, step: 0, rewrite: null },
    (position) => window.irscope.runSignature(position),
  )
  const example = $derived(
    signature.value?.parameters.map(({ type, suggestion }) => `${type} ${suggestion}`).join(', '),
  )

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault()
    const { way, args, test, seconds } = form
    const search: CulpritSearch = { seconds: seconds ?? undefined }
    if (way === 'function') Object.assign(search, { function: name, args: args.trim() || undefined })
    dialog.close()
    void findCulprit(search, way === 'test' ? test : '')
  }
</script>

{#snippet choice(way: string, disabled = false)}
  <input
    type="radio"
    name="way"
    value={way}
    {disabled}
    checked={way === form.way}
    onchange={() => (form.way = way)}
    {@attach (input) => void (way === form.way && input.focus())}
  />
{/snippet}

<Dialog bind:this={dialog} title="Find the pass that broke it" {onclose}>
  <form {onsubmit}>
    <fieldset>
      <legend class="muted">It halves the steps until one is left. Tell right from wrong by:</legend>
      <label>{@render choice('program')} <b>The whole program</b></label>
      <p class="muted">Runs <code>main</code>, and tries inputs on each function that is visible outside.</p>

      <label title={bothNames(name)}>
        {@render choice('function', !at)} <b>The selected function</b>
        {#if at}<code class="clip">@{briefly(name)}</code>{/if}
      </label>
      {#if form.way === 'function' && example !== ''}
        <input
          class="mono"
          aria-label="Arguments"
          spellcheck="false"
          placeholder={example && `such as ${example}`}
          bind:value={form.args}
        />
      {/if}
      <p class="muted">Give arguments that go wrong, or none, and it looks for some.</p>

      <label>{@render choice('test', !recorded.facts)} <b>A test of your own</b></label>
      {#if form.way === 'test'}
        <input
          class="mono"
          aria-label="Test command"
          spellcheck="false"
          required
          pattern=".*\S.*"
          placeholder="such as ./check.sh {'{}'}"
          bind:value={form.test}
        />
      {/if}
      <p class="muted">
        {#if recorded.facts}
          Runs the compiler again under <code>-opt-bisect-limit</code>. The test exits 0 if the output, for which
          <code>{'{}'}</code> stands, is good.
        {:else}
          This takes a recorded command, which can be run again.
        {/if}
      </p>
    </fieldset>
    <div class="buttons">
      <label class="grow muted">
        Seconds for each check <input
          type="number"
          min="0.1"
          max="86400"
          step="any"
          placeholder="10"
          bind:value={form.seconds}
        />
      </label>
      <button class="primary">Find it</button>
    </div>
  </form>
</Dialog>

<style>
  form {
    width: 480px;
  }

  fieldset {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }

  legend {
    margin-bottom: var(--space-4);
    padding: 0;
  }

  fieldset > label {
    gap: var(--space-3);
    white-space: nowrap;
  }

  p,
  fieldset > input {
    margin: 0 0 0 21px;
  }

  p {
    margin-bottom: var(--space-3);
  }

  [type='radio'] {
    outline-offset: 1px;
  }

  [type='number'] {
    width: 70px;
  }
</style>
