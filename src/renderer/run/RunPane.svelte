<!-- The debugger for IR: its controls, the call stack, the values, and one of the details. -->
<script lang="ts">
  import { counted } from '../../shared/display/format'
  import SourcePane from '../source/SourcePane.svelte'
  import Banner from '../ui/Banner.svelte'
  import Tabs from '../ui/Tabs.svelte'
  import CommandButton from '../workbench/CommandButton.svelte'
  import CallStack from './CallStack.svelte'
  import { RUNNING } from './commands'
  import MemoryView from './MemoryView.svelte'
  import MoveButtons from './MoveButtons.svelte'
  import OutcomeBanner from './OutcomeBanner.svelte'
  import PointList from './PointList.svelte'
  import { points } from './points.svelte'
  import ProgramOutput from './ProgramOutput.svelte'
  import type { DetailTab } from './run.svelte'
  import { runs } from './runs.svelte'
  import TrailList from './TrailList.svelte'
  import ValueList from './ValueList.svelte'

  const DETAILS = {
    Source: SourcePane,
    Output: ProgramOutput,
    Trail: TrailList,
    Memory: MemoryView,
    Breakpoints: PointList,
  }
  const PAUSES = {
    breakpoint: 'At a breakpoint',
    watchpoint: 'A watched place was written',
    start: 'At the start',
    paused: 'Paused',
  }

  const run = $derived(runs.current)
  const Detail = $derived(DETAILS[run.tab])
  const count = (tab: DetailTab): number =>
    tab === 'Breakpoints' ? points.breakpoints.length + points.watches.length : 0
</script>

{#if run.state}
  {const { isMoving, steps, pause, step, outcome, isUnlisted } = $derived(run.state)}
  <div class="bar" role="toolbar" aria-label="Run">
    <MoveButtons {isMoving} />
    <span role="status" class="clip">
      {#if isMoving}<strong>Running…</strong>{:else if pause}<strong>{PAUSES[pause]}</strong>{/if}
      <span class="muted">after {counted(steps, 'instruction')}</span>
    </span>
    <span class="grow"></span>
    {#if runs.isPair}<strong>{run.side ? 'After' : 'Before'}</strong>{/if}
    <span class="muted clip">{step ? `Module after step ${step}` : 'Input module'}</span>
    <div class="group">
      <CommandButton command={RUNNING.startRun} icon="run" />
      <CommandButton command={RUNNING.restart} icon="restart" />
      <CommandButton command={RUNNING.endRun} icon="stop" />
    </div>
  </div>
  {#if outcome}<OutcomeBanner {outcome} />{/if}
  {#if isUnlisted && !runs.isPair}
    <Banner
      kind="info"
      text="The timeline lacks this function’s exact text at this step, so the code shows no values."
    />
  {/if}
  <div class="columns">
    <CallStack state={run.state} />
    <ValueList />
    <Tabs label="Run details" names={Object.keys(DETAILS) as DetailTab[]} {count} bind:chosen={run.tab}>
      {#snippet aside()}{/snippet}
      {#if run.tab === 'Source'}<SourcePane linesOnly />{:else}<Detail />{/if}
    </Tabs>
  </div>
{:else}
  <div class="empty">
    <p>
      Run the function as it is at this step, go forwards and backwards through it, and see where poison and undefined
      behaviour come from. Click left of a line to break there.
    </p>
    <button class="primary" disabled={!RUNNING.startRun.enabled()} onclick={RUNNING.startRun.run}>
      {RUNNING.startRun.label}
    </button>
  </div>
{/if}

<style>
  .group {
    display: flex;
    gap: var(--space-1);
  }

  .columns {
    container: run / inline-size;
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 19fr) minmax(0, 31fr) minmax(0, 50fr);
    min-height: 0;
  }

  .columns > :global(* + *) {
    border-left: 1px solid var(--border);
  }

  .columns > :global(* > .bar) {
    height: 24px;
    background: var(--surface-panel);
  }

  p {
    margin-top: 0;
  }
</style>
