<script lang="ts">
  import { messageOf } from '../../shared/message-of'
  import { query } from '../state/query.svelte'
  import Banner from '../ui/Banner.svelte'
  import Dialog from '../ui/Dialog.svelte'
  import Icon from '../ui/Icon.svelte'
  import IconButton from '../ui/IconButton.svelte'

  const { onclose }: { onclose: () => void } = $props()

  let edits = $state(0)
  let failure = $state<string | null>(null)
  const tools = query(
    () => edits,
    () => window.irscope.tools(),
  )
  const error = $derived(failure ?? tools.error)

  async function edit(change: Promise<unknown>): Promise<void> {
    failure = await change.then(() => null, messageOf)
    edits++
  }
</script>

<Dialog title="Settings: LLVM tools" {onclose}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="tools" role="region" aria-label="Installed tools" tabindex="0">
    {#if tools.value?.length}
      <table aria-label="Tools">
        <thead class="heading"><tr><th>Tool</th><th>LLVM</th><th>Path</th><th>From</th></tr></thead>
        <tbody>
          {#each tools.value as { path, name, version, configured } (path)}
            <tr>
              <td class="mono">{name}</td>
              <td>{version ?? 'does not run'}</td>
              <td class="path mono muted clip" title={path}>{path}</td>
              <td class="muted">
                <span>
                  {configured ? 'you' : 'PATH'}
                  {#if configured}
                    <IconButton
                      icon="close"
                      label="Remove {path}"
                      onclick={() => edit(window.irscope.removeTool(path))}
                    />
                  {/if}
                </span>
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    {:else if tools.value}
      <p class="empty">
        No opt, llc, clang or rustc is on the PATH. Install LLVM, or add a build of your own. Files, logs and the
        built-in passes work without one.
      </p>
    {:else if !tools.error}
      <p class="empty">Looking for tools…</p>
    {/if}
  </div>
  {#if error}<Banner kind="error" text={error} />{/if}
  <footer>
    <span class="muted grow">Add a tool that is not on the PATH, such as your own build of opt.</span>
    <button onclick={() => edit(window.irscope.addTool())}><Icon name="add" /> Add a tool…</button>
  </footer>
</Dialog>

<style>
  .tools {
    display: grid;
    align-items: start;
    width: 620px;
    height: min(340px, 55vh);
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }

  table {
    border-spacing: 0;
  }

  th,
  td {
    height: 24px;
    padding: 0 var(--space-3);
    text-align: left;
    white-space: nowrap;
  }

  th {
    position: sticky;
    top: 0;
    background: var(--surface-bar);
  }

  .path {
    width: 100%;
    max-width: 0;
  }

  td span,
  footer {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }

  footer {
    margin-top: var(--space-4);
  }
</style>
