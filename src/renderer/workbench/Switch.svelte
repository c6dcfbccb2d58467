<!-- A command as a button with text, which shows whether it is on. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements'
  import { isEnabled, tooltipOf, type Command } from './command'

  interface Props extends Pick<HTMLButtonAttributes, 'disabled' | 'aria-pressed'> {
    command: Command
    text: string
  }

  const { command, text, ...attributes }: Props = $props()
</script>

<button
  class="quiet"
  aria-label={text.length === 1 ? command.label : undefined}
  aria-pressed={command.checked?.()}
  disabled={!isEnabled(command)}
  title={tooltipOf(command)}
  onclick={command.run}
  {...attributes}
>
  {text}
</button>

<style>
  button {
    height: 22px;
    padding: 0 6px;
  }
</style>
