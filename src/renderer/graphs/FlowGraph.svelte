<script lang="ts">
  import type { GraphQuery } from '../../shared/api/graphs'
  import { brief, isMangled, nameIn } from '../../shared/display/names'
  import { globalsIn } from '../../shared/display/tokens'
  import { panes } from '../state/panes.svelte'
  import { GRAPH_MOVES, GRAPH_OPTIONS } from './commands'
  import { Exploration, type Content } from './exploration.svelte'
  import Switch from '../workbench/Switch.svelte'
  import FlowSearch from './FlowSearch.svelte'
  import GraphView from './GraphView.svelte'
  import { listingOf } from '../../shared/drawing/listing'
  import { overlay } from './overlay.svelte'
  import { settings } from './settings.svelte'

  /** Of a long one, the end says most. */
  async function readableNames(spellings: Set<string>): Promise<Map<string, string>> {
    const mangled = panes.demangles ? [...spellings].filter((spelling) => isMangled(nameIn(spelling))) : []
    const names = mangled.length > 0 ? await window.irscope.demangle(mangled.map(nameIn)) : []
    return new Map(names.map((name, index) => [mangled[index], `@${brief(name).replace(/^.{2,}(.{39})$/, '…$1')}`]))
  }

  async function load({ at, changes = false }: GraphQuery): Promise<Content> {
    const { dominators, namesOnly } = settings
    const [graph, diff] = await Promise.all([
      window.irscope.flowGraph({ at, changes, dominators }),
      window.irscope.diff({ ...at, options: { debugInfo: false, metadata: true, text: false } }),
    ])
    const names = await readableNames(globalsIn(diff.before).union(globalsIn(diff.after)))
    return { graph, listing: listingOf(graph, diff, changes, names), namesOnly, hasNotes: overlay.isOn }
  }

  const graph = new Exploration({
    ports: 'source',
    wraps: false,
    noun: 'block',
    isWhole: true,
    options: () => ({
      dominators: settings.dominators,
      namesOnly: settings.namesOnly,
      demangles: panes.demangles,
      hasNotes: overlay.isOn,
    }),
    load,
  })
</script>

<GraphView
  label="CFG"
  {graph}
  edge={settings.dominators ? 'dominates' : 'branch'}
  overview={settings.dominators ? 'Dominator tree' : 'Control flow'}
  empty="This function has no blocks at this step."
>
  <FlowSearch {graph} />
  <Switch command={GRAPH_OPTIONS.dominators} text="Dominators" />
  <Switch command={GRAPH_OPTIONS.namesOnly} text="Names only" />
  <Switch
    command={GRAPH_MOVES.foldAll}
    text={graph.answer?.folded.length ? 'Unfold loops' : 'Fold loops'}
    disabled={!graph.answer?.graph.groups.length}
  />
</GraphView>
