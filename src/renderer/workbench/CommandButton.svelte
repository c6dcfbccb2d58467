<script lang="ts">
  import type { IconName } from '../ui/Icon.svelte'
  import IconButton from '../ui/IconButton.svelte'
  import { tooltipOf, type Command } from './command'

  const { command, icon }: { command: Command; icon: IconName } = $props()
</script>

<IconButton
  {icon}
  label={command.label}
  title={tooltipOf(command)}
  disabled={command.enabled?.() === false}
  onclick={command.run}
/>
