<!-- Chooses whose passes run on the open file: the built-in ones, or those of an installed LLVM. -->
<script lang="ts">
  import type { RealPipeline } from '../../shared/model/recording'
  import { recordPipeline } from '../record/actions'
  import { recorded } from '../record/recorded.svelte'
  import { panes } from '../state/panes.svelte'
  import { pipeline } from '../state/pipeline.svelte'
  import { query } from '../state/query.svelte'
  import Dialog from '../ui/Dialog.svelte'
  import { canRun, runPipeline } from './actions.svelte'
  import { flagOf, typedPasses } from './plan'

  const LEVELS = ['O1', 'O2', 'O3'] as const

  const { onclose }: { onclose: () => void } = $props()
  let dialog: Dialog

  const tools = query(
    () => true,
    () => window.irscope.tools(),
  )
  const opts = $derived(tools.value?.filter(({ kind, version }) => kind === 'opt' && version !== null))
  const chosen = recorded.facts?.pipeline ?? null

  let passes = $state(chosen && 'passes' in chosen.pipeline ? chosen.pipeline.passes : '')
  let typedFor = $derived(chosen?.tool ?? opts?.[0]?.path ?? '')

  function runBuiltIn(): void {
    dialog.close()
    void (chosen ? recordPipeline(null) : runPipeline(pipeline.defaultPipeline, 0, false))
  }

  function run(tool: string, pipeline: RealPipeline): void {
    dialog.close()
    void recordPipeline({ tool, pipeline })
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault()
    run(typedFor, { passes: typedPasses(passes) })
  }
</script>

<Dialog bind:this={dialog} title="Choose a pipeline" {onclose}>
  <div class="choices">
    <div role="group" aria-label="Built-in passes">
      <span class="grow">Built-in passes <span class="muted">step rewrite by rewrite</span></span>
      <button disabled={!chosen && !canRun()} onclick={runBuiltIn}>default</button>
      <button disabled={!canRun()} onclick={() => (panes.dialog = 'pipeline')}>Edit…</button>
    </div>
    {#each opts ?? [] as { path, version } (path)}
      <div role="group" aria-label="LLVM {version}">
        <span>LLVM {version}</span>
        <span class="mono muted clip grow" title={path}>{path}</span>
        {#each LEVELS as level (level)}
          {const isChosen = $derived(chosen?.tool === path && flagOf(chosen.pipeline) === flagOf({ level }))}
          <button aria-pressed={isChosen} onclick={() => run(path, { level })}>{flagOf({ level })}</button>
        {/each}
      </div>
    {:else}
      <p class="muted">
        {tools.error ??
          (opts
            ? 'No opt was found on the PATH. Install LLVM, or add your own build under LLVM tools.'
            : 'Looking for LLVM…')}
      </p>
    {/each}
  </div>
  {#if opts?.length}
    <form {onsubmit}>
      <select aria-label="opt" bind:value={typedFor}>
        {#each opts as { path, name } (path)}<option value={path} title={path}>{name}</option>{/each}
      </select>
      <label class="mono grow">
        -passes=<input
          class="grow"
          required
          placeholder="sroa,instcombine,loop-mssa(licm)"
          spellcheck="false"
          bind:value={passes}
        />
      </label>
      <button>Run</button>
    </form>
  {/if}
  <footer>
    <button class="link" onclick={() => (panes.dialog = 'record')}>Record a command…</button>
    <button class="link" onclick={() => (panes.dialog = 'tools')}>LLVM tools…</button>
  </footer>
</Dialog>

<style>
  .choices {
    width: 540px;
    max-height: 50vh;
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }

  [role='group'],
  form,
  footer {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }

  .choices > * {
    margin: 0;
    padding: 6px var(--space-3);
  }

  .choices > :not(:first-child) {
    border-top: 1px solid var(--border);
  }

  .grow > .muted {
    margin-left: var(--space-2);
  }

  form,
  footer {
    gap: var(--space-4);
    margin-top: var(--space-4);
  }
</style>
