<!-- The panes of one open document. It is mounted afresh for each. -->
<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge'
  import { untrack } from 'svelte'
  import type { OpenDocument } from '../../shared/model/timeline'
  import FunctionList from '../functions/FunctionList.svelte'
  import Inspector from '../inspector/Inspector.svelte'
  import { runs } from '../run/runs.svelte'
  import { panes } from '../state/panes.svelte'
  import SizeStrip from '../timeline/SizeStrip.svelte'
  import Timeline from '../timeline/Timeline.svelte'
  import FoldingPane from '../ui/FoldingPane.svelte'
  import Dock from './Dock.svelte'
  import Notices from './Notices.svelte'
  import { startSession } from './session.svelte'
  import Toolbar from './Toolbar.svelte'
  import Views from './Views.svelte'

  const { document }: { document: OpenDocument } = $props()

  untrack(() => startSession(document))
</script>

<Toolbar {document} />
<main>
  <PaneGroup direction="horizontal" autoSaveId="columns">
    <Pane defaultSize={20} minSize={12}>
      <PaneGroup direction="vertical" autoSaveId="lists">
        <Pane defaultSize={40} minSize={10}><FunctionList /></Pane>
        <PaneResizer aria-label="Resize the function list" />
        <Pane minSize={15}><Timeline /></Pane>
      </PaneGroup>
    </Pane>
    <PaneResizer aria-label="Resize the lists" />
    <Pane minSize={30}>
      <PaneGroup direction="vertical" autoSaveId="views">
        <Pane minSize={25}>
          <div class="stack">
            <Notices {document} />
            <Views />
            {#if !runs.showsSides}<SizeStrip />{/if}
          </div>
        </Pane>
        <PaneResizer aria-label="Resize the lower pane" />
        <FoldingPane bind:open={panes.dockOpen} size={24} wanted={runs.count === 1 ? 38 : 0}>
          <Dock />
        </FoldingPane>
      </PaneGroup>
    </Pane>
    <!-- Two runs side by side need its room. -->
    {#if !runs.showsSides}
      <PaneResizer aria-label="Resize the inspector" />
      <FoldingPane bind:open={panes.inspectorOpen} size={22}>
        <div class="stack">
          <div class="bar"><h2 class="heading">Inspector</h2></div>
          <div class="stack"><Inspector /></div>
        </div>
      </FoldingPane>
    {/if}
  </PaneGroup>
</main>

<style>
  main {
    flex: 1;
    contain: strict;
  }

  .bar {
    background: var(--surface-bar);
  }
</style>
