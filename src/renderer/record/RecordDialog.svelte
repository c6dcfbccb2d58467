<script lang="ts">
  import { messageOf } from '../../shared/message-of'
  import { panes } from '../state/panes.svelte'
  import Banner from '../ui/Banner.svelte'
  import Dialog from '../ui/Dialog.svelte'
  import CompileEntries from './CompileEntries.svelte'
  import { draft } from './draft.svelte'
  import { recorded } from './recorded.svelte'

  const { onclose }: { onclose: () => void } = $props()
  const id = $props.id()

  let dialog = $state<Dialog>()
  let error = $state<string | null>(null)
  let starting = $state(false)

  // A command from elsewhere is not put where one key would run it.
  if (draft.command === '' && recorded.facts?.trusted) {
    draft.command = recorded.facts.command
    draft.folder = recorded.facts.folder
  }
  if (draft.folder === '') void attempt(async () => (draft.folder = await window.irscope.startingFolder()))

  async function attempt(action: () => Promise<unknown>): Promise<void> {
    error = await action().then(() => null, messageOf)
  }

  const chooseFolder = (): Promise<void> =>
    attempt(async () => (draft.folder = (await window.irscope.chooseFolder()) ?? draft.folder))

  const chooseEntries = (): Promise<void> =>
    attempt(async () => (draft.entries = (await window.irscope.chooseCompileCommands()) ?? draft.entries))

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault()
    if (starting) return
    const { command, folder } = draft
    const functions = draft.functions.match(/[^\s,@][^\s,]*/g) ?? []
    starting = true
    await attempt(async () => (await window.irscope.recordCommand({ command, folder, functions })) && dialog?.close())
    starting = false
  }

  function submitOnEnter(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    if (event.key !== 'Enter' || event.shiftKey) return
    event.preventDefault()
    event.currentTarget.form?.requestSubmit()
  }
</script>

<Dialog bind:this={dialog} title="Record a command" {onclose}>
  <form {onsubmit}>
    <label for="{id}-command">Command</label>
    <!-- svelte-ignore a11y_autofocus -->
    <textarea
      id="{id}-command"
      class="mono"
      rows="3"
      required
      autofocus
      spellcheck="false"
      placeholder="clang -O2 -c file.c"
      bind:value={draft.command}
      onkeydown={submitOnEnter}></textarea>
    <p class="muted">
      Your own opt, llc, clang, clang++ or rustc command, with no pipes or variables. Or take one
      <button type="button" class="link" onclick={chooseEntries}>from compile_commands.json…</button>
    </p>
    {#if draft.entries}<CompileEntries entries={draft.entries} />{/if}

    <label for="{id}-folder">Folder</label>
    <input id="{id}-folder" class="mono" required spellcheck="false" bind:value={draft.folder} />
    <button type="button" onclick={chooseFolder}>Choose…</button>

    <label for="{id}-functions">Functions</label>
    <input
      id="{id}-functions"
      class="mono wide"
      placeholder="optional"
      spellcheck="false"
      bind:value={draft.functions}
    />
    <p class="muted">
      A large module is recorded as an outline, and a function’s dumps are fetched when you open it. Those named here,
      as the IR spells them, come with the first run.
    </p>

    {#if error}<div class="all"><Banner kind="error" text={error} /></div>{/if}
    <footer class="all">
      <button type="button" class="link" onclick={() => (panes.dialog = 'tools')}>LLVM tools…</button>
      <button class="primary" disabled={starting}>Record</button>
    </footer>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    gap: var(--space-3);
    width: 660px;
  }

  label {
    grid-column: 1;
    height: 24px;
  }

  textarea {
    padding: var(--space-2) var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    color: inherit;
    resize: vertical;
  }

  input {
    font-family: var(--font-code);
  }

  textarea,
  p,
  .wide {
    grid-column: 2 / -1;
  }

  p {
    margin: calc(-1 * var(--space-2)) 0 var(--space-2);
  }

  .all {
    grid-column: 1 / -1;
  }

  footer {
    display: flex;
    justify-content: space-between;
  }
</style>
