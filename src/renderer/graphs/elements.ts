/**
 * A scene as Cytoscape's elements. One element has one label in one font, so a card is a body with its rows, a title on
 * top of it and, where it can grow, a badge. Their ids are the part's name, a space and the node's key.
 */
import type { ElementDefinition } from 'cytoscape'
import type { Point } from '../../shared/layout/geometry'
import { clip } from '../inspector/text'
import { PADDING, TITLE_HEIGHT } from './cards'
import type { PlacedCard, PlacedEdge, Scene } from './scene'

/** The share of the room between two layers in which an edge turns, at each end. */
const TURN = 0.45
const LABEL_COLUMNS = 14
const LABEL_CHARACTER_WIDTH = 7

export function elementsOf(scene: Scene): ElementDefinition[] {
  const ends = scene.edges.flatMap(({ points }) => [points[0], points[points.length - 1]])
  const levels = Map.groupBy(ends, ({ y }) => y)
  const roomAt = (end: Point): number =>
    Math.min(...levels.get(end.y)!.map((other) => (other === end ? Infinity : Math.abs(other.x - end.x))))

  const edges = [...Map.groupBy(scene.edges, ({ from, to }) => `${from} ${to}`).values()].flatMap((parallel) =>
    parallel.map((edge, index) => {
      const wanted = (edge.label.length + 1) * LABEL_CHARACTER_WIDTH
      const crowded = roomAt(edge.points.at(-1)!) < Math.min(wanted, roomAt(edge.points[0]))
      return edgeElement(scene, edge, index, crowded ? 'sourceLabel' : 'targetLabel')
    }),
  )
  return [...scene.cards.values()].flatMap(cardElements).concat(edges)
}

function cardElements({ node, title, rows, x, y, width, height }: PlacedCard): ElementDefinition[] {
  const top = y - height / 2
  const part = (name: string, position: Point, data: object): ElementDefinition => ({
    group: 'nodes',
    classes: name,
    position,
    data: { id: `${name} ${node.key}`, key: node.key, ...data },
  })
  const text = { width, kind: node.kind, textX: PADDING.x - width }
  return [
    part('body', { x, y }, { ...text, label: rows.join('\n'), height, textY: TITLE_HEIGHT + PADDING.y - height }),
    part('title', { x, y: top + TITLE_HEIGHT / 2 }, { ...text, label: title }),
    ...(node.expandable ? [part('badge', { x: x + width / 2, y: top }, {})] : []),
  ]
}

function edgeElement(scene: Scene, edge: PlacedEdge, index: number, labelEnd: string): ElementDefinition {
  const start = edge.points[0]
  const end = edge.points[edge.points.length - 1]
  const offset = (point: Point, key: string): string => {
    const { x, y } = scene.cards.get(key)!
    return `${(point.x - x).toFixed(1)}px ${(point.y - y).toFixed(1)}px`
  }

  // Cytoscape takes each control point as a share of the line between the ends, and a distance from that line.
  const [dx, dy] = [end.x - start.x, end.y - start.y]
  const length = Math.hypot(dx, dy)
  const controls = controlPoints(edge).map(({ x, y }) => ({ x: x - start.x, y: y - start.y }))
  return {
    group: 'edges',
    data: {
      id: JSON.stringify([edge.from, edge.to, index]),
      source: `body ${edge.from}`,
      target: `body ${edge.to}`,
      back: edge.back,
      sourceLabel: '',
      targetLabel: '',
      [labelEnd]: clip(edge.label, LABEL_COLUMNS),
      start: offset(start, edge.from),
      end: offset(end, edge.to),
      weights: controls.map(({ x, y }) => ((x * dx + y * dy) / length ** 2).toFixed(5)).join(' '),
      distances: controls.map(({ x, y }) => ((y * dx - x * dy) / length).toFixed(1)).join(' '),
    },
  }
}

/** Turns each slanted stretch into an S that stays between its two layers. */
function controlPoints({ points }: PlacedEdge): Point[] {
  const controls = points.slice(1).flatMap((to, index) => {
    const from = points[index]
    if (from.x === to.x) return [{ x: to.x, y: (from.y + to.y) / 2 }, to]
    const stub = (to.y - from.y) * TURN
    return [{ x: from.x, y: from.y + stub }, { x: to.x, y: to.y - stub }, to]
  })
  return controls.slice(0, -1)
}
