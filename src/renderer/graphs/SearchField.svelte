<!-- A graph's search field, to which the Find command goes. -->
<script lang="ts">
  import { panes } from '../state/panes.svelte'

  interface Props {
    label: string
    value: string
    onkeydown?: (event: KeyboardEvent) => void
  }

  let { label, value = $bindable(), onkeydown }: Props = $props()
  let input: HTMLInputElement

  $effect(() => {
    if (panes.wantsFind) input.select()
    panes.wantsFind = false
  })
</script>

<input
  type="search"
  size="14"
  aria-label={label}
  placeholder={label}
  spellcheck="false"
  bind:value
  {onkeydown}
  bind:this={input}
/>
