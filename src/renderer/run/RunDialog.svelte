<!-- The arguments and limits of a run of the selected function. -->
<script lang="ts" module>
  /** What was last entered for each function. */
  const remembered: Record<string, string[]> = Object.create(null)
</script>

<script lang="ts">
  import { messageOf } from '../../shared/message-of'
  import { briefly } from '../state/names.svelte'
  import { panes } from '../state/panes.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import Dialog from '../ui/Dialog.svelte'
  import { runs } from './runs.svelte'

  const { onclose }: { onclose: () => void } = $props()
  let dialog: Dialog

  const at = selection.position
  const signature = query(
    () => at,
    (position) => window.irscope.runSignature(position),
  )
  const parameters = $derived(signature.value?.isMain ? [] : (signature.value?.parameters ?? []))
  const entered = $state(remembered[at?.function ?? ''] ?? [])
  const limits = $state<Record<string, number | null>>({ seed: null, steps: null, memory: null, depth: null })
  let error = $state('')
  let isStarting = $state(false)

  const LIMITS = [
    ['seed', 'Seed for undef', '0'],
    ['steps', 'Instructions', '2000000000'],
    ['memory', 'Memory, MiB', '256'],
    ['depth', 'Call depth', '200000'],
  ]

  async function start(event: SubmitEvent): Promise<void> {
    event.preventDefault()
    if (!at) return
    const resumes = event.submitter?.dataset.resumes !== undefined
    const args = parameters.map(({ type, suggestion }, index) => `${type} ${entered[index]?.trim() || suggestion}`)
    remembered[at.function] = $state.snapshot(entered)
    isStarting = true
    const launch = {
      at,
      args: args.join(', '),
      commandLine: signature.value?.isMain ? entered[0] : '',
      limits: Object.fromEntries(Object.entries(limits).filter(([, value]) => value !== null)),
    }
    try {
      await runs.start(() => window.irscope.runStart(launch))
      const run = runs.current
      run.tab = signature.value?.hasSource ? 'Source' : 'Output'
      panes.showDock('Run')
      dialog.close()
      if (resumes && !run.state?.pause) void run.move('resume')
    } catch (failure) {
      error = messageOf(failure)
    }
    isStarting = false
  }

  const focusFirst = (input: HTMLElement): void =>
    input.closest('form')?.querySelector<HTMLElement>('.arguments input, .primary')?.focus()
</script>

<Dialog bind:this={dialog} title="Run a function" {onclose}>
  <form onsubmit={start}>
    <p class="clip">
      <code title={at?.function}>@{briefly(at?.function ?? '')}</code>
      <span class="muted">{at?.step ? `after step ${at.step}` : 'as in the input'}</span>
    </p>
    {#if signature.value}
      <div class="arguments" {@attach focusFirst}>
        {#if signature.value.isMain}
          <label for="run-words">Command line</label>
          <input
            id="run-words"
            class="mono"
            spellcheck="false"
            placeholder="-n 3 'two words'"
            bind:value={entered[0]}
          />
        {/if}
        {#each parameters as { name, sourceName, type, suggestion }, index (index)}
          <label for="run-argument-{index}" class="mono" title={name}>
            <span class="clip" title={type}>{type}</span>
            {sourceName || name}
          </label>
          <input
            id="run-argument-{index}"
            class="mono"
            spellcheck="false"
            placeholder={suggestion}
            bind:value={entered[index]}
          />
        {/each}
      </div>
      {#if parameters.some(({ type }) => /^ptr|\*$/.test(type))}
        <p class="muted">
          A pointer takes <code>null</code>, <code>@global</code>, or what a new buffer holds: <code>c"text\00"</code>,
          <code>i32 7</code> or <code>[2 x i32] [i32 1, i32 2]</code>.
        </p>
      {/if}
    {/if}
    <details hidden={signature.error !== null}>
      <summary>Seed and limits</summary>
      <div class="limits">
        {#each LIMITS as [name, label, placeholder] (name)}
          <label>{label} <input type="number" min="0" {placeholder} bind:value={limits[name]} /></label>
        {/each}
      </div>
    </details>
    {#if error || signature.error}<p role="alert">{error || signature.error}</p>{/if}
    <div class="buttons">
      <button class="primary" data-resumes disabled={!signature.value || isStarting}>Run</button>
      <button disabled={!signature.value || isStarting}>Stop at the first instruction</button>
    </div>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4);
    width: 480px;
  }

  p {
    margin: 0;
  }

  .arguments {
    display: grid;
    grid-template-columns: fit-content(45%) minmax(0, 1fr);
    gap: var(--space-2) var(--space-4);
    max-height: 40vh;
    overflow: auto;
  }

  .arguments:empty {
    display: none;
  }

  .arguments label {
    gap: 1ch;
    min-width: 0;
    white-space: nowrap;
  }

  .arguments span {
    color: var(--syntax-type);
  }

  .limits {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-2) var(--space-4);
    margin-top: var(--space-3);
  }

  .limits label {
    justify-content: space-between;
  }

  .limits input {
    width: 120px;
  }

  [role='alert'] {
    color: var(--error);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .buttons {
    display: flex;
    flex-direction: row-reverse;
    gap: var(--space-3);
  }
</style>
