<script lang="ts">
  import type { IconName } from '../ui/Icon.svelte'
  import IconButton from '../ui/IconButton.svelte'
  import type { Command } from './commands'

  const { command, icon }: { command: Command; icon: IconName } = $props()
</script>

<IconButton
  {icon}
  label={command.label}
  title="{command.label} ({command.keys.join(' or ')})"
  disabled={command.enabled?.() === false}
  onclick={command.run}
/>
