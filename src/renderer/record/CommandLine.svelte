<!-- A shell command, to read and to copy. -->
<script lang="ts">
  import IconButton from '../ui/IconButton.svelte'
  import { copyText } from '../workbench/files'

  const { command }: { command: string } = $props()
</script>

<div>
  <!-- A line would otherwise break after the dash of an option. -->
  <code class="grow">
    {#each command.split(/(?<= )/) as word, index (index)}<span>{word}</span>{/each}
  </code>
  <IconButton icon="copy" label="Copy the command" onclick={() => copyText(command)} />
</div>

<style>
  div {
    display: flex;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface-panel);
  }

  span {
    display: inline-block;
    white-space: pre-wrap;
  }

  code {
    align-self: center;
    padding: var(--space-1) var(--space-3);
    overflow-wrap: anywhere;
  }
</style>
