/** A scene as Cytoscape's elements, and their look. An id is `node`, `group` or `edge`, a space, and a key. */
import type { ElementDefinition, StylesheetJson } from 'cytoscape'
import { middleOf, type Box, type Point } from '../../shared/layout/geometry'
import { GROUP_FILLS, STROKES, type Stroke } from '../../shared/drawing/looks'
import { FRAME, GROUP_FRAME, RADIUS } from '../../shared/drawing/painting'
import type { PictureTheme } from '../../shared/drawing/pen'
import type { Cast, PlacedEdge, Scene } from '../../shared/drawing/scene'

/** An edge brings its ends. Cytoscape cannot route one from a node to itself, so that is left to be painted. */
export function elementsOf(scene: Scene, cast: Cast): ElementDefinition[] {
  const edges = cast.edges.filter(({ from, to }) => from !== to)
  const cards = new Set([
    ...cast.cards,
    ...edges.flatMap(({ from, to }) => [scene.cards.get(from)!, scene.cards.get(to)!]),
  ])
  return [
    ...cast.groups.map((group) =>
      boxElement(group, `group fill${group.depth % 2}`, {
        id: `group ${group.key}`,
        depth: group.depth,
        title: group.title,
      }),
    ),
    ...[...cards].map((card) =>
      boxElement(card, `card ${card.node.change ?? ''}`, { id: `node ${card.node.key}`, title: card.node.title }),
    ),
    ...edges.map((edge) => edgeElement(scene, edge)),
  ]
}

function boxElement(box: Box, classes: string, data: object): ElementDefinition {
  return { group: 'nodes', classes, position: middleOf(box), data: { ...data, width: box.width, height: box.height } }
}

function edgeElement({ cards }: Scene, { from, to, label, points, line, change }: PlacedEdge): ElementDefinition {
  const [start, end] = [points[0], points[points.length - 1]]
  const offset = (point: Point, key: string): string => {
    const { x, y } = middleOf(cards.get(key)!)
    return `${(point.x - x).toFixed(1)}px ${(point.y - y).toFixed(1)}px`
  }

  // Cytoscape takes each corner as a share of the line between the ends, and a distance from that line.
  const [dx, dy] = [end.x - start.x, end.y - start.y]
  const length = Math.hypot(dx, dy)
  const corners = points.slice(1, -1).map(({ x, y }) => ({ x: x - start.x, y: y - start.y }))
  return {
    group: 'edges',
    classes: `${line} ${change ?? ''} ${corners.length > 0 ? 'bent' : ''}`,
    data: {
      id: `edge ${from}\n${to}`,
      source: `node ${from}`,
      target: `node ${to}`,
      label,
      start: offset(start, from),
      end: offset(end, to),
      weights: corners.map(({ x, y }) => (x * dx + y * dy) / length ** 2),
      distances: corners.map(({ x, y }) => (y * dx - x * dy) / length),
    },
  }
}

/** Cytoscape's types do not allow for its own `data()`. */
export function stylesheet({ colour }: PictureTheme): StylesheetJson {
  const border = (stroke: Stroke): object => ({
    'border-color': colour(stroke.colour),
    'border-width': stroke.width,
    'border-style': stroke.dash.length > 0 ? 'dashed' : 'solid',
  })
  const line = (stroke: Stroke): object => ({
    width: stroke.width,
    'line-color': colour(stroke.colour),
    'target-arrow-color': colour(stroke.colour),
    ...(stroke.dash.length > 0 && { 'line-style': 'dashed', 'line-dash-pattern': stroke.dash }),
  })
  const inert = { events: 'no', 'z-index-compare': 'manual' }
  const rules: Record<string, object> = {
    core: { 'active-bg-opacity': 0 },
    node: { ...inert, shape: 'round-rectangle', width: 'data(width)', height: 'data(height)' },
    '.group': { ...border(GROUP_FRAME), 'corner-radius': 2 * RADIUS, 'z-index': 'data(depth)' },
    ...Object.fromEntries(GROUP_FILLS.map((fill, index) => [`.fill${index}`, { 'background-color': colour(fill) }])),
    '.card': { ...border(FRAME), 'corner-radius': RADIUS, 'background-color': colour('--surface'), 'z-index': 1e6 },
    'node.added': border(STROKES.added),
    'node.removed': border(STROKES.removed),
    'node.changed': border(STROKES.changed),
    edge: {
      ...inert,
      'z-index': 1e5,
      'curve-style': 'straight',
      'source-endpoint': 'data(start)',
      'target-endpoint': 'data(end)',
      'target-arrow-shape': 'triangle',
      'arrow-scale': 0.8,
    },
    '.bent': {
      'curve-style': 'round-segments',
      'segment-radii': 6,
      'edge-distances': 'endpoints',
      'segment-weights': 'data(weights)',
      'segment-distances': 'data(distances)',
    },
    // The changes come last, and so override all that they set, as in `strokeOf`.
    ...Object.fromEntries(Object.entries(STROKES).map(([name, stroke]) => [`edge.${name}`, line(stroke)])),
    'edge.removed': { ...line(STROKES.removed), 'z-index': 1e5 - 1 },
  }
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }))
}
