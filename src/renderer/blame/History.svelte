<!-- The inspector's section on the life of the selected instruction or block. -->
<script lang="ts">
  import Section from '../inspector/Section.svelte'
  import type { SectionProps } from '../inspector/sections'
  import { lifeQuery } from './actions.svelte'
  import Life from './Life.svelte'

  const { at, target }: SectionProps = $props()

  const life = lifeQuery(
    () => at,
    () => target,
  )
</script>

{#if life.error}
  <Section title="History"><span class="muted">{life.error}</span></Section>
{:else if life.value?.length}
  <Life life={life.value} {at} />
{/if}
