<script lang="ts">
  import { panes } from '../state/panes.svelte'
  import CommandButton from './CommandButton.svelte'
  import { commands } from './commands'
  import TabPane from './TabPane.svelte'
  import { VIEWS } from './tabs'
</script>

<TabPane label="Views" tabs={VIEWS} bind:chosen={panes.view}>
  {#snippet aside()}
    <span class="grow"></span>
    <CommandButton command={commands.back} icon="back" />
    <CommandButton command={commands.forward} icon="forward" />
  {/snippet}
</TabPane>
