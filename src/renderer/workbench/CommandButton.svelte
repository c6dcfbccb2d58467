<script lang="ts">
  import type { IconName } from '../ui/Icon.svelte'
  import IconButton from '../ui/IconButton.svelte'
  import type { Command } from './command'

  const { command, icon }: { command: Command; icon: IconName } = $props()
</script>

<IconButton
  {icon}
  label={command.label}
  title={command.keys.length > 0 ? `${command.label} (${command.keys.join(' or ')})` : command.label}
  disabled={command.enabled?.() === false}
  onclick={command.run}
/>
