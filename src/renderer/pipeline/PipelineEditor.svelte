<script lang="ts">
  import { pipeline } from '../state/pipeline.svelte'
  import { status } from '../state/status.svelte'
  import Dialog from '../ui/Dialog.svelte'
  import { counted } from '../../shared/display/format'
  import Icon from '../ui/Icon.svelte'
  import IconButton from '../ui/IconButton.svelte'
  import { runPipeline } from './actions.svelte'
  import { moved, unchangedStages } from './plan'

  const { onclose }: { onclose: () => void } = $props()
  const document = status.document ?? { pipeline: [], overrideOptnone: false }

  // Objects, so that a row keeps its focus while it moves.
  const stagesOf = (names: string[]): { name: string }[] => names.map((name) => ({ name }))

  let dialog: Dialog
  let stages = $state.raw(stagesOf(document.pipeline))
  let overrideOptnone = $state(document.overrideOptnone)
  let dragged = $state<number | null>(null)

  const names = $derived(stages.map(({ name }) => name))
  const kept = $derived(overrideOptnone === document.overrideOptnone ? unchangedStages(document.pipeline, names) : 0)
  const isEdited = $derived(kept < Math.max(names.length, document.pipeline.length))

  function run(keep: number): void {
    void runPipeline(names, keep, overrideOptnone)
    dialog.close()
  }

  function dragOver(event: DragEvent, index: number): void {
    if (dragged === null) return
    event.preventDefault()
    stages = moved(stages, dragged, index)
    dragged = index
  }
</script>

<Dialog bind:this={dialog} title="Pipeline" {onclose}>
  <div class="columns">
    <h3 class="heading">Stages, in order</h3>
    <h3 class="heading">Add a pass</h3>
    <ol aria-label="Stages">
      {#each stages as stage, index (stage)}
        <li
          draggable="true"
          class={{ dragged: index === dragged }}
          ondragstart={() => (dragged = index)}
          ondragover={(event) => dragOver(event, index)}
          ondragend={() => (dragged = null)}
        >
          <span class="number muted">{index + 1}</span>
          <span class="clip grow">{stage.name}</span>
          <IconButton
            icon="up"
            label="Move up"
            disabled={index === 0}
            onclick={() => (stages = moved(stages, index, index - 1))}
          />
          <IconButton
            icon="down"
            label="Move down"
            disabled={index === stages.length - 1}
            onclick={() => (stages = moved(stages, index, index + 1))}
          />
          <IconButton icon="close" label="Remove" onclick={() => (stages = stages.toSpliced(index, 1))} />
          <IconButton icon="run" label="Rerun from here" disabled={index > kept} onclick={() => run(index)} />
        </li>
      {:else}
        <li class="muted">No stages. Add a pass from the right.</li>
      {/each}
    </ol>
    <div class="passes" role="group" aria-label="Passes">
      {#each pipeline.passes as { name, summary } (name)}
        <button class="quiet" onclick={() => (stages = [...stages, { name }])}>
          <Icon name="add" label="Add" />
          <span class="grow">{name} <br /><span class="summary muted">{summary}</span></span>
        </button>
      {/each}
    </div>
  </div>
  <footer>
    <button onclick={() => (stages = stagesOf(pipeline.defaultPipeline))}>Reset to default</button>
    <label class="grow"><input type="checkbox" bind:checked={overrideOptnone} /> Optimise optnone functions too</label>
    {#if isEdited && kept > 0}<span class="muted">Keeps {counted(kept, 'stage')}</span>{/if}
    <!-- svelte-ignore a11y_autofocus -->
    <button class="primary" autofocus onclick={() => run(isEdited ? kept : 0)}>Run</button>
  </footer>
</Dialog>

<style>
  .columns {
    display: grid;
    grid-template: auto min(460px, 60vh) / 320px minmax(0, 420px);
    gap: var(--space-2) var(--space-4);
  }

  ol,
  .passes {
    margin: 0;
    padding: var(--space-2);
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }

  li {
    display: flex;
    align-items: center;
    border-radius: var(--radius);
  }

  [draggable] {
    cursor: grab;
  }

  [draggable]:hover,
  .dragged {
    background: var(--surface-bar);
  }

  li:not(:hover, :focus-within) :global(button) {
    color: var(--border-strong);
  }

  .number {
    width: 3ch;
    margin-right: var(--space-3);
    text-align: right;
  }

  .passes button {
    gap: var(--space-3);
    width: 100%;
    height: auto;
    padding: var(--space-2);
    text-align: left;
    white-space: normal;
  }

  .summary {
    font-size: var(--text-size-small);
  }

  footer {
    display: flex;
    align-items: center;
    gap: var(--space-4);
    margin-top: var(--space-4);
  }
</style>
