<script lang="ts">
  import type { Command } from '../workbench/command'

  interface Props {
    command: Command
    text: string
    pressed?: boolean
    disabled?: boolean
  }

  const { command, text, pressed, disabled }: Props = $props()
</script>

<button
  class="quiet"
  title={command.label + (command.keys.length > 0 ? ` (${command.keys[0]})` : '')}
  aria-label={text.length === 1 ? command.label : undefined}
  aria-pressed={pressed ?? command.checked?.()}
  {disabled}
  onclick={command.run}
>
  {text}
</button>

<style>
  button {
    padding: 0 6px;
  }
</style>
