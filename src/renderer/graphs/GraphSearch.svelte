<!-- Starts a graph from what has this text in its name. -->
<script lang="ts">
  import type { Exploration } from './exploration.svelte'
  import SearchField from './SearchField.svelte'

  const { graph, label }: { graph: Exploration; label: string } = $props()
</script>

<SearchField {label} bind:value={() => graph.scope.search ?? '', (search) => graph.refocus({ search })} />
