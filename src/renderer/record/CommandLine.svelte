<!-- A shell command, to read and to copy. -->
<script lang="ts">
  import IconButton from '../ui/IconButton.svelte'
  import { copyText } from '../workbench/files'

  const { command }: { command: string } = $props()
</script>

<div>
  <code class="grow">{command}</code>
  <IconButton icon="copy" label="Copy the command" onclick={() => copyText(command)} />
</div>

<style>
  div {
    display: flex;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface-panel);
  }

  code {
    align-self: center;
    padding: var(--space-1) var(--space-3);
    overflow-wrap: anywhere;
  }
</style>
