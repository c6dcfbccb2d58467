<!-- The toolbar's account of what made the timeline, and the ways to make another. -->
<script lang="ts">
  import { counted, fileNameOf } from '../../shared/display/format'
  import { RECORDING } from '../record/commands'
  import { recorded } from '../record/recorded.svelte'
  import { panes } from '../state/panes.svelte'
  import { pipeline } from '../state/pipeline.svelte'
  import { status } from '../state/status.svelte'
  import Icon from '../ui/Icon.svelte'
  import { canPick, canRerun, rerun } from './actions.svelte'
  import { flagOf } from './plan'

  const title = $derived.by(() => {
    const stages = status.document?.pipeline ?? []
    const chosen = recorded.facts?.pipeline
    if (chosen) return `${fileNameOf(chosen.tool)} ${flagOf(chosen.pipeline)}`
    return stages.join() === pipeline.defaultPipeline.join() ? 'default' : counted(stages.length, 'stage')
  })
</script>

{#if canPick()}
  <button
    class="pipeline"
    title="Choose the built-in passes, or an installed LLVM"
    onclick={() => (panes.dialog = 'pick')}
  >
    <span class="muted">Pipeline</span>
    <span class="clip">{title}</span>
    <Icon name="down" />
  </button>
  <button disabled={!canRerun()} title="Run the pipeline from the input (Ctrl+Enter)" onclick={rerun}>
    <Icon name="passes" /> Run passes
  </button>
{:else if recorded.facts}
  <button class="pipeline" title="Show the command and its output" onclick={() => panes.showDock('Output')}>
    <span class="clip">{recorded.facts.tool}</span>
  </button>
{/if}
<button class="quiet" title="Record a command of your own (Ctrl+Shift+R)" onclick={RECORDING.record.run}>
  <Icon name="record" /> Record
</button>

<style>
  .pipeline {
    max-width: 240px;
  }
</style>
