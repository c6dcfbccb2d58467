/** A step's control-flow graph, laid out and drawn as the window does it. */
import { listingOf } from '../../shared/drawing/listing'
import { drawSvg } from '../../shared/drawing/picture'
import { draftOf } from '../../shared/drawing/scene'
import { layout } from '../../shared/layout/layout'
import type { Diff } from '../../shared/model/code'
import type { Graph } from '../../shared/model/graph'
import type { ReportGraph } from './model'
import { PICTURE_THEME } from './palette'

/** What the SVG shows of each block; with `none`, there is no SVG. */
export type GraphDetail = 'instructions' | 'names' | 'none'

export function* reportGraph(graph: Graph, diff: Diff, detail: GraphDetail): Generator<void, ReportGraph> {
  const listing = listingOf(graph, diff, true, new Map())
  const indices = new Map(graph.nodes.map(({ key }, index) => [key, index]))
  const blocks = graph.nodes.map(({ key, title, change }): ReportGraph['blocks'][number] => {
    return { name: title, change: change ?? (listing.blocks.get(key)?.changed ? 'changed' : null) }
  })
  const edges = graph.edges.map(({ from, to, label, change = null }) => {
    return { from: indices.get(from)!, to: indices.get(to)!, label, change }
  })
  if (detail === 'none') return { blocks, edges, svg: null }
  const { diagram, place } = draftOf({
    graph,
    listing,
    namesOnly: detail === 'names',
    ports: 'source',
    wraps: false,
    noun: 'block',
    folded: [],
    // Nobody can click a card open here.
    opened: graph.nodes.map(({ key }) => key),
    characterWidth: PICTURE_THEME.characterWidth,
  })
  return { blocks, edges, svg: yield* drawSvg(place(layout(diagram)), PICTURE_THEME) }
}
