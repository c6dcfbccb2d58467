<!-- Every command with its keys, and the recent files. -->
<script lang="ts">
  import fuzzysort from 'fuzzysort'
  import { app } from '../state/app.svelte'
  import { messages } from '../state/messages.svelte'
  import Matched from '../ui/Matched.svelte'
  import Picker from '../ui/Picker.svelte'
  import { isEnabled, type Command } from './command'
  import { openRecent } from './files'
  import { commandsIn, MENUS } from './menus'

  const { onclose }: { onclose: () => void } = $props()

  let text = $state('')
  const entries = $derived([
    ...Object.keys(MENUS).flatMap((menu) => commandsIn(menu).map((command) => ({ menu, command }))),
    ...app.state.recent.map((path, index) => {
      const command: Command = { label: path, keys: [], run: () => openRecent(index), withoutFile: true }
      return { menu: 'Recent', command }
    }),
  ])
  const items = $derived.by(() => {
    const found = text.trim()
      ? fuzzysort
          .go(text, entries, { key: 'command.label', limit: 0, threshold: 0 })
          .map(({ obj, indexes }) => ({ ...obj, indexes }))
      : entries.map((entry) => ({ ...entry, indexes: [] }))
    return found.sort((a, b) => Number(isEnabled(b.command)) - Number(isEnabled(a.command)))
  })

  function onchoose({ command }: { command: Command }): void {
    if (isEnabled(command)) command.run()
    else messages.say(`"${command.label}" cannot be used here.`)
  }
</script>

<Picker
  title="Commands"
  placeholder="Type part of a command"
  nothing="No command matches."
  bind:text
  {items}
  {onchoose}
  {onclose}
>
  {#snippet row({ menu, command, indexes })}
    <span class="menu muted">{menu}</span>
    <span class={['clip', { muted: !isEnabled(command) }]}><Matched text={command.label} {indexes} /></span>
    <span class="grow muted">{command.checked?.() ? '✓' : ''}{isEnabled(command) ? '' : ' (not here)'}</span>
    {#each command.keys as key (key)}<kbd>{key}</kbd>{/each}
  {/snippet}
</Picker>

<style>
  .menu {
    flex: 0 0 64px;
  }
</style>
