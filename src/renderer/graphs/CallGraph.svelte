<script lang="ts">
  import { openFunction } from '../state/navigation'
  import { panes } from '../state/panes.svelte'
  import { GRAPH_MOVES } from './commands'
  import { Exploration } from './exploration.svelte'
  import Switch from '../workbench/Switch.svelte'
  import GraphSearch from './GraphSearch.svelte'
  import GraphView from './GraphView.svelte'

  const graph = new Exploration({
    ports: 'source',
    wraps: true,
    noun: 'function',
    options: () => ({ demangles: panes.demangles }),
    async load(query) {
      await window.irscope.prepareModule({ at: query.at, metadata: false })
      return { graph: await window.irscope.callGraph(query) }
    },
  })
  const opens = $derived(graph.current?.node.opens)
</script>

<GraphView
  label="Call graph"
  {graph}
  edge="calls directly, ×n times"
  overview="Callers and callees"
  empty="The module has no functions at this step."
>
  <GraphSearch {graph} label="Find a function" />
  <Switch command={GRAPH_MOVES.refocus} text="Refocus" />
  <button
    class="quiet"
    title="Go to the selected function"
    disabled={!opens}
    onclick={() => opens && openFunction(opens)}
  >
    Open
  </button>
</GraphView>
