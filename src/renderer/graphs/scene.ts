/** A graph with a place for everything, ready to draw. */
import type { Graph, GraphEdge } from '../../shared/inspection'
import type { Layout, Link, Point, Route, Size } from '../../shared/layout/geometry'
import { cardOf, type Card } from './cards'

export type PlacedCard = Card & Point
export type PlacedEdge = GraphEdge & Route

export interface Scene extends Size {
  /** By the node's key. */
  cards: Map<string, PlacedCard>
  edges: PlacedEdge[]
  omitted: number
}

export type Arrange = (nodes: Size[], links: Link[]) => Layout | Promise<Layout>

export async function sceneOf(graph: Graph, characterWidth: number, arrange: Arrange): Promise<Scene> {
  const isLoop = ({ from, to }: GraphEdge): boolean => from === to
  const loops = Map.groupBy(graph.edges.filter(isLoop), ({ from }) => from)
  const edges = graph.edges.filter((edge) => !isLoop(edge))
  const cards = graph.nodes.map((node) =>
    cardOf(node, loops.get(node.key)?.map(({ label }) => label) ?? [], characterWidth),
  )

  const indices = new Map(graph.nodes.map(({ key }, index) => [key, index]))
  const { width, height, centres, routes } = await arrange(
    cards.map(({ width, height }) => ({ width, height })),
    edges.map(({ from, to }) => ({ from: indices.get(from)!, to: indices.get(to)! })),
  )
  return {
    width,
    height,
    cards: new Map(cards.map((card, index) => [card.node.key, { ...card, ...centres[index] }])),
    edges: edges.map((edge, index) => ({ ...edge, ...routes[index] })),
    omitted: graph.omitted,
  }
}
