<!-- Tabs from a table, over the component of the chosen one. -->
<script lang="ts" generics="Name extends string">
  import type { Component, Snippet } from 'svelte'
  import { SvelteMap } from 'svelte/reactivity'
  import { messages } from '../state/messages.svelte'
  import Tabs from '../ui/Tabs.svelte'
  import type { Tab } from './tabs'

  interface Props {
    label: string
    tabs: Record<Name, Tab>
    chosen: Name
    aside: Snippet
  }

  let { label, tabs, chosen = $bindable(), aside }: Props = $props()

  const loaded = new SvelteMap<Name, Component>()
  const names = $derived(
    (Object.keys(tabs) as Name[]).filter((name) => name === chosen || (tabs[name].when?.() ?? true)),
  )
  const Chosen = $derived(loaded.get(chosen))

  $effect(() => {
    const name = chosen
    if (!Chosen) tabs[name].load().then((module) => loaded.set(name, module.default), messages.fail)
  })
</script>

<Tabs {label} {names} count={(name) => tabs[name].count?.()} bind:chosen {aside}>
  <Chosen />
</Tabs>
