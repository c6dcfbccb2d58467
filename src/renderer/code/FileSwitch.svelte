<!-- The controls that both faces of the Code tab have. -->
<script lang="ts">
  import { panes } from '../state/panes.svelte'
  import { selection } from '../state/selection.svelte'
  import CommandButton from '../workbench/CommandButton.svelte'
  import { commands } from '../workbench/commands'
</script>

<CommandButton command={commands.find} icon="find" />
<button
  class="quiet"
  aria-pressed={panes.showsFile || !selection.position}
  disabled={!selection.position}
  title="Show the whole input, with its globals and metadata (F)"
  onclick={commands.file.run}
>
  File as written
</button>
