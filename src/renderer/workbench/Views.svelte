<script lang="ts">
  import CodeView from '../code/CodeView.svelte'
  import DiffView from '../diff/DiffView.svelte'
  import FrameView from '../inspector/FrameView.svelte'
  import { messageOf } from '../state/messages.svelte'
  import { panes, VIEWS } from '../state/panes.svelte'
  import Tabs from '../ui/Tabs.svelte'
  import CommandButton from './CommandButton.svelte'
  import { commands } from './commands'

  // Cytoscape is large, and the first view does not need it.
  const GRAPHS = {
    'Use-def': () => import('../graphs/UseDefGraph.svelte'),
    Types: () => import('../graphs/TypeGraph.svelte'),
    Metadata: () => import('../graphs/MetadataGraph.svelte'),
  }
</script>

<Tabs label="Views" names={VIEWS} bind:chosen={panes.view}>
  {#snippet aside()}
    <span class="grow"></span>
    <CommandButton command={commands.back} icon="back" />
    <CommandButton command={commands.forward} icon="forward" />
  {/snippet}
  {#if panes.view === 'Code'}
    <CodeView />
  {:else if panes.view === 'Diff'}
    <DiffView />
  {:else if panes.view === 'Frame'}
    <FrameView />
  {:else}
    {#await GRAPHS[panes.view]() then { default: Graph }}
      <Graph />
    {:catch error}
      <p class="empty">{messageOf(error)}</p>
    {/await}
  {/if}
</Tabs>
