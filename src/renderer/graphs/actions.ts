/** What the commands, the keys and the mouse do to the graph that is showing. */
import type { GraphSide } from '../../shared/model/graph'
import { messages } from '../state/messages.svelte'
import { selection } from '../state/selection.svelte'
import { saveFile } from '../workbench/files'
import { cardToward, DIRECTIONS } from './camera'
import type { GraphCanvas } from './canvas'
import { rowsOf, type PlacedCard } from '../../shared/drawing/cards'
import type { GRAPH_EXPORTS, GRAPH_MOVES } from './commands'
import type { Hit } from './culling'
import type { Exploration } from './exploration.svelte'
import { dotOf, pngOf, svgOf } from './exporting'
import { currentTheme } from './pen'
import type { Scene } from '../../shared/drawing/scene'

const ZOOM_STEP = 1.25

type Actions = Record<keyof typeof GRAPH_MOVES | keyof typeof GRAPH_EXPORTS, () => void>

/** `name` goes into the name of an exported file. */
export function actionsOf(graph: Exploration, canvas: GraphCanvas, name: string): Actions {
  const slice = (side: GraphSide) => (): void => graph.refocus({ slice: graph.scope.slice === side ? undefined : side })
  const exporter =
    (ending: string, render: (scene: Scene) => Promise<string | Uint8Array<ArrayBuffer>>) => (): void => {
      const scene = graph.answer?.scene
      const stem = graph.position?.function.replace(/[^\w.-]+/g, '_').slice(0, 80) || 'module'
      if (scene) void messages.attempt(async () => saveFile(`${stem}.${name}.${ending}`, await render(scene)))
    }

  /** A node that is gone cannot be selected, so the turn among the changed ones is kept here. */
  let visited: string | undefined
  const visitChange = (step: 1 | -1) => (): void => {
    const changed = [...(graph.answer?.scene.cards.values() ?? [])].filter(({ node }) => node.change)
    const index = changed.findIndex(({ node }) => node.key === visited)
    const card = changed.at(index < 0 ? Math.min(step, 0) : (index + step) % changed.length)
    if (!card) return messages.say('This step changed nothing in this graph.')
    visited = card.node.key
    choose(card)
    canvas.visit(card)
  }

  return {
    fit: () => canvas.fit(),
    actualSize() {
      const card = graph.current ?? canvas.visible().at(0)
      if (card) canvas.visit(card, 1)
    },
    zoomIn: () => canvas.zoomBy(ZOOM_STEP),
    zoomOut: () => canvas.zoomBy(1 / ZOOM_STEP),
    nextChange: visitChange(1),
    previousChange: visitChange(-1),
    refocus: () => graph.refocus(),
    backward: slice('above'),
    forward: slice('below'),
    fold() {
      const node = graph.current?.node
      const key = node?.kind === 'folded' ? node.key : node?.group
      if (key) graph.toggleFold(key)
    },
    foldAll: () => graph.toggleAllFolds(),
    svg: exporter('svg', (scene) => svgOf(scene, currentTheme())),
    png: exporter('png', (scene) => pngOf(scene, currentTheme())),
    dot: exporter('dot', (scene) => dotOf(scene, name)),
  }
}

function choose({ node }: PlacedCard): void {
  if (node.target !== null) selection.select(node.target)
}

export function click(graph: Exploration, hit: Hit): void {
  if (!hit.card) graph.toggleFold(hit.group.key)
  else if (hit.badge) graph.grow(hit.card, [hit.badge])
  else if (hit.row?.isGap) graph.open(hit.card)
  else if (hit.row?.id) selection.select(hit.row.id)
  else choose(hit.card)
}

/** Gives whether the key was the graph's. */
export function press(graph: Exploration, canvas: GraphCanvas, event: KeyboardEvent): boolean {
  const { current, answer } = graph
  const direction = DIRECTIONS[event.key]
  const isCommand = event.ctrlKey || event.metaKey
  if (!answer || event.altKey) return false
  if (event.key === 'Enter' && !isCommand) {
    if (current) graph.grow(current)
  } else if (!direction) return false
  else if (isCommand) canvas.panBy(direction)
  else if (event.shiftKey && current && direction.y) within(graph, current, direction.y)
  else {
    const start = (): PlacedCard | undefined =>
      [...canvas.visible(), ...answer.scene.cards.values()].find(({ node }) => node.target !== null)
    const next = current ? cardToward(answer.scene, current, direction) : start()
    if (next) choose(next)
  }
  return true
}

/** Goes to a block's next or previous instruction. Any other card grows on that side. */
function within(graph: Exploration, card: PlacedCard, step: number): void {
  if (card.node.hidden) return graph.grow(card, [step < 0 ? 'above' : 'below'])
  const ids = [...new Set([card.node.target, ...rowsOf(card).flatMap(({ id }) => id ?? [])])]
  selection.select(ids[ids.indexOf(selection.target) + step] ?? selection.target)
}
