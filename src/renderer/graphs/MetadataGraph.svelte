<script lang="ts">
  import { status } from '../state/status.svelte'
  import { GRAPH_MOVES } from './commands'
  import { Exploration } from './exploration.svelte'
  import Switch from '../workbench/Switch.svelte'
  import GraphView from './GraphView.svelte'
  import { settings } from './settings.svelte'

  const graph = new Exploration({
    ports: 'source',
    wraps: true,
    noun: 'node',
    ofModule: true,
    // LLVM numbers the nodes afresh in each dump, so only the built-in passes let one be followed over a step.
    options: () => ({ changes: settings.changes && Boolean(status.document?.pipeline.length) }),
    load: async (query) => ({ graph: await window.irscope.metadataGraph(query) }),
  })
</script>

<GraphView
  label="Metadata graph"
  {graph}
  edge="has as operand"
  overview="From the function’s attachments"
  lack="what its metadata nodes hold is not known"
  empty="This function has no metadata attached. Select a node such as !0 in the file (press F), or compile with -g for debug information."
>
  <Switch command={GRAPH_MOVES.refocus} text="Refocus" />
</GraphView>
