<script lang="ts">
  import { GRAPH_MOVES } from './commands'
  import { Exploration } from './exploration.svelte'
  import Switch from '../workbench/Switch.svelte'
  import GraphSearch from './GraphSearch.svelte'
  import GraphView from './GraphView.svelte'

  const graph = new Exploration({
    ports: 'source',
    wraps: true,
    noun: 'type',
    ofModule: true,
    load: async (query) => ({ graph: await window.irscope.typeGraph(query) }),
  })
</script>

<GraphView
  label="Type graph"
  {graph}
  edge="contains, at byte offset +n"
  overview="The module’s structs"
  lack="some of its types may be missing here"
  empty="No struct types are known at this step. Those that the module uses appear here, with their fields and offsets."
>
  <GraphSearch {graph} label="Find a type" />
  <Switch command={GRAPH_MOVES.refocus} text="Refocus" />
</GraphView>
