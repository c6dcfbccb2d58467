<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements'
  import Icon, { type IconName } from './Icon.svelte'

  const { icon, label, ...attributes }: { icon: IconName; label: string } & HTMLButtonAttributes = $props()
</script>

<button type="button" class="quiet" aria-label={label} title={label} {...attributes}><Icon name={icon} /></button>

<style>
  button {
    flex: none;
    width: 24px;
    padding: 0;
  }
</style>
