<script lang="ts">
  import { panes } from '../state/panes.svelte'
  import IconButton from '../ui/IconButton.svelte'
  import TabPane from './TabPane.svelte'
  import { DOCK_TABS } from './tabs'
</script>

<TabPane label="Lower pane" tabs={DOCK_TABS} bind:chosen={panes.dockTab}>
  {#snippet aside()}
    <span class="grow"></span>
    <IconButton icon="close" label="Hide the lower pane" onclick={() => (panes.dockOpen = false)} />
  {/snippet}
</TabPane>
