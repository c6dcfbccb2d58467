<!-- Starts a graph from what has this text in its name. -->
<script lang="ts">
  import type { Exploration } from './exploration.svelte'

  const { graph, label }: { graph: Exploration; label: string } = $props()
</script>

<input
  type="search"
  size="16"
  aria-label={label}
  placeholder={label}
  bind:value={() => graph.scope.search ?? '', (search) => graph.refocus({ search })}
/>
