<script lang="ts">
  import type { Graph } from '../../shared/model/graph'
  import { panes } from '../state/panes.svelte'
  import { selection } from '../state/selection.svelte'
  import { GRAPH_MOVES, GRAPH_OPTIONS } from './commands'
  import { Exploration } from './exploration.svelte'
  import Switch from '../workbench/Switch.svelte'
  import GraphView from './GraphView.svelte'
  import { overlay } from './overlay.svelte'
  import { settings } from './settings.svelte'

  /** One block around everything would say nothing. */
  const grouped = (graph: Graph): Graph =>
    settings.byBlock && graph.groups.length > 1
      ? graph
      : { ...graph, groups: [], nodes: graph.nodes.map((node) => ({ ...node, group: undefined })) }

  const graph = new Exploration({
    ports: 'target',
    wraps: true,
    noun: 'node',
    options: () => ({ byBlock: settings.byBlock, demangles: panes.demangles, hasNotes: overlay.isOn }),
    load: async (query) => ({ graph: grouped(await window.irscope.useDefGraph(query)), hasNotes: overlay.isOn }),
  })
  const disabled = $derived(selection.target === null)
</script>

<GraphView
  label="Use-def graph"
  {graph}
  edge="used as operand n"
  overview="From the returns, stores and calls"
  empty="This function has no returns, stores or calls to start from. Select a value in the code to see its operands and users."
>
  <Switch command={GRAPH_MOVES.refocus} text="Refocus" />
  <Switch command={GRAPH_MOVES.backward} text="Slice ↑" aria-pressed={graph.scope.slice === 'above'} {disabled} />
  <Switch command={GRAPH_MOVES.forward} text="Slice ↓" aria-pressed={graph.scope.slice === 'below'} {disabled} />
  <Switch command={GRAPH_OPTIONS.byBlock} text="Blocks" />
</GraphView>
