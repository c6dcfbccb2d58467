<script lang="ts">
  import BreakpointsPane from '../debugger/BreakpointsPane.svelte'
  import DebuggerPane from '../debugger/DebuggerPane.svelte'
  import ProblemsPane from '../problems/ProblemsPane.svelte'
  import { breakpoints } from '../state/breakpoints.svelte'
  import { DOCK_TABS, panes } from '../state/panes.svelte'
  import { status } from '../state/status.svelte'
  import IconButton from '../ui/IconButton.svelte'
  import Tabs from '../ui/Tabs.svelte'

  const counts = $derived({ Breakpoints: breakpoints.all.length, Problems: status.document?.problemCount })
</script>

<Tabs label="Lower pane" names={DOCK_TABS} {counts} bind:chosen={panes.dockTab}>
  {#snippet aside()}
    <span class="grow"></span>
    <IconButton icon="close" label="Hide the lower pane" onclick={() => (panes.dockOpen = false)} />
  {/snippet}
  {#if panes.dockTab === 'Debugger'}
    <DebuggerPane />
  {:else if panes.dockTab === 'Breakpoints'}
    <BreakpointsPane />
  {:else}
    <ProblemsPane />
  {/if}
</Tabs>
