/** A graph with a place for everything, ready to draw. */
import type { Target } from '../api'
import { counted } from '../display/format'
import type { Graph, GraphEdge, GraphGroup } from '../model/graph'
import { groupBy } from '../group-by'
import { MOST_PORTS, type Box, type Diagram, type Layout, type Point, type Route, type Size } from '../layout/geometry'
import { clip } from '../display/fit-text'
import { cardOf, FONT_SIZE, PADDING, SMALL_FONT_SIZE, TITLE_HEIGHT, type PlacedCard } from './cards'
import { fold, sizesOf } from './fold'
import type { Listing } from './listing'
import { strokeOf, type Colour, type LineKind } from './looks'

export type PlacedEdge = GraphEdge & Route & { line: LineKind }
export type PlacedGroup = GraphGroup & Box & { heading: Size & { text: string }; depth: number }
/** Its point is the middle of its left side. */
export type Label = Point & { text: string; colour: Colour }

export interface Scene extends Size {
  /** By the node's key. */
  cards: Map<string, PlacedCard>
  groups: Map<string, PlacedGroup>
  edges: PlacedEdge[]
  labels: Label[]
  /** The card to show first while nothing is selected. */
  start: PlacedCard | undefined
  /** The card that stands for a target, or that holds it. */
  cardOf(target: Target): PlacedCard | undefined
}

/** The part of a scene that is to be painted. */
export interface Cast {
  cards: PlacedCard[]
  groups: PlacedGroup[]
  edges: PlacedEdge[]
}

export interface Drawing extends Pick<Diagram, 'ports' | 'wraps'> {
  graph: Graph
  listing?: Listing
  namesOnly?: boolean
  /** Whether the cards keep room for notes. */
  hasNotes?: boolean
  /** What a node is called where they are counted. */
  noun: string
  /** The keys of the groups to fold, and of the cards to show in full. */
  folded: string[]
  opened: string[]
  characterWidth: number
}

export type Arrange = (diagram: Diagram) => Layout | Promise<Layout>

const LABEL_COLUMNS = 18
const NOTE_ROOM = 84

export async function sceneOf(drawing: Drawing, arrange: Arrange): Promise<Scene> {
  const { diagram, place } = draftOf(drawing)
  return place(await arrange(diagram))
}

/** What is to be laid out, and the scene that its layout gives. */
export function draftOf(drawing: Drawing): { diagram: Diagram; place: (layout: Layout) => Scene } {
  const { graph: whole, listing, ports, wraps, noun, characterWidth } = drawing
  const marked = whole.nodes.map((node) =>
    !node.change && listing?.blocks.get(node.key)?.changed ? { ...node, change: 'changed' as const } : node,
  )
  const { graph, standIns } = fold({ ...whole, nodes: marked }, new Set(drawing.folded), noun)
  const opened = new Set(drawing.opened)
  const cards = graph.nodes.map((node) => {
    const code = drawing.namesOnly ? undefined : listing?.blocks.get(node.key)
    const card = cardOf(node, code, opened.has(node.key), characterWidth)
    return drawing.hasNotes ? { ...card, width: card.width + NOTE_ROOM } : card
  })

  const indices = new Map(graph.nodes.map(({ key }, index) => [key, index]))
  const labelWidth = (characterWidth * SMALL_FONT_SIZE) / FONT_SIZE
  const links = graph.edges.map(({ from, to, label }) => {
    return { from: indices.get(from)!, to: indices.get(to)!, room: Math.min(label.length, LABEL_COLUMNS) * labelWidth }
  })
  const byPort = groupBy(links, ({ from, to }) => (ports === 'source' ? from : to))
  for (const [node, own] of byPort) {
    if (own.length > MOST_PORTS) continue
    cards[node].width = Math.max(cards[node].width, own.length * (Math.max(...own.map(({ room }) => room)) + PADDING.x))
  }

  const sizes = sizesOf(whole)
  const headings = graph.groups.map(({ key, title }) => {
    const text = `▾ ${clip(title, 40)}${listing ? ` · ${counted(sizes.get(key)!, noun)}` : ''}`
    return { text, width: text.length * characterWidth + 2 * PADDING.x, height: TITLE_HEIGHT }
  })
  const groupIndices = new Map<string | undefined, number>(graph.groups.map(({ key }, index) => [key, index]))
  const part = ({ key, group }: GraphGroup, { width, height }: Size): Diagram['nodes'][number] => {
    return { key, width, height, group: groupIndices.get(group) ?? -1 }
  }
  const nodes = cards.map((card) => part(card.node, card))
  const diagram = {
    nodes,
    groups: graph.groups.map((group, index) => part(group, headings[index])),
    links,
    ports,
    wraps,
  }
  return { diagram, place }

  function place(layout: Layout): Scene {
    const placed = new Map(cards.map((card, index) => [card.node.key, Object.assign(card, layout.nodes[index])]))
    const groups = new Map<string, PlacedGroup>()
    graph.groups.forEach((group, index) => {
      const depth = group.group ? groups.get(group.group)!.depth + 1 : 0
      groups.set(group.key, { ...group, ...layout.groups[index], heading: headings[index], depth })
    })
    const edges = graph.edges.map((edge, index): PlacedEdge => {
      const { points, back } = layout.routes[index]
      return { ...edge, points, back, line: back ? 'back' : (edge.kind ?? 'plain') }
    })
    // Links that share their port have their labels at their other ends.
    const isAtStart = (index: number): boolean =>
      (ports === 'source') === byPort.get(links[index][ports === 'source' ? 'from' : 'to'])!.length <= MOST_PORTS
    const keys = new Map(whole.nodes.map(({ target, key }) => [target, key]))
    return {
      width: layout.width,
      height: layout.height,
      cards: placed,
      groups,
      edges,
      labels: labelsOf(edges, isAtStart),
      start: placed.get(whole.start ?? '') ?? [...placed.values()].sort((a, b) => a.y - b.y).at(0),
      cardOf(target) {
        const key = keys.get(target) ?? listing?.homes.get(Number(target)) ?? ''
        return placed.get(standIns.get(key) ?? key)
      },
    }
  }
}

function labelsOf(edges: PlacedEdge[], isAtStart: (index: number) => boolean): Label[] {
  const labels = new Map<string, Label>()
  edges.forEach(({ label, points, line, change }, index) => {
    if (!label) return
    const end = points.at(isAtStart(index) ? 0 : -1)!
    const [x, y] = [end.x + 5, end.y + (isAtStart(index) ? 10 : -11)]
    const other = labels.get(`${x} ${y}`)
    const colour = line === 'plain' && !change ? '--text-muted' : strokeOf({ line, change }).colour
    labels.set(`${x} ${y}`, { x, y, colour, text: clip(other ? `${other.text}; ${label}` : label, LABEL_COLUMNS) })
  })
  return [...labels.values()]
}

/** A group's heading slides along its top, to stay in `view`. */
export function headingBox({ x, y, width, heading }: PlacedGroup, view: Box): Box {
  return { ...heading, x: Math.max(x, Math.min(view.x, x + width - heading.width)), y }
}
