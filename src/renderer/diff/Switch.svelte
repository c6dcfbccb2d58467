<!-- A button that shows whether its command is on. -->
<script lang="ts">
  import { isEnabled, type Command } from '../workbench/command'

  const { command, text }: { command: Command; text: string } = $props()
</script>

<button
  class="quiet"
  aria-pressed={command.checked?.()}
  disabled={!isEnabled(command)}
  title="{command.label} ({command.keys.join(' or ')})"
  onclick={command.run}
>
  {text}
</button>

<style>
  button {
    height: 22px;
    padding: 0 6px;
  }
</style>
