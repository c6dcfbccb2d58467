<!-- The controls that both faces of the Code tab have. -->
<script lang="ts">
  import { selection } from '../state/selection.svelte'
  import CommandButton from '../workbench/CommandButton.svelte'
  import { FINDING } from '../find/commands'
  import { CODE } from './commands'
</script>

<CommandButton command={FINDING.find} icon="find" />
<button
  class="quiet"
  aria-pressed={selection.text !== undefined}
  disabled={!selection.position}
  title="Show the whole input, with its globals and metadata (F)"
  onclick={CODE.file.run}
>
  {selection.text?.step ? 'Whole module' : 'File as written'}
</button>
