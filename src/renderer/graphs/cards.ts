/** The text and size of the card that stands for a node. */
import type { GraphNode } from '../../shared/inspection'
import type { Size } from '../../shared/layout/geometry'
import { counted } from '../../shared/format'
import { clip, wrap } from '../inspector/text'

/** Each kind has a mark of its own, so that colour is never the only sign. */
export const KINDS: Record<GraphNode['kind'], { mark: string; name: string; fill: string }> = {
  argument: { mark: '▼', name: 'argument', fill: '--series-2' },
  instruction: { mark: '■', name: 'instruction', fill: '--series-1' },
  phi: { mark: 'φ', name: 'phi', fill: '--series-4' },
  constant: { mark: '○', name: 'constant', fill: '--surface-bar' },
  global: { mark: '◆', name: 'global', fill: '--series-3' },
  struct: { mark: '▤', name: 'struct', fill: '--series-6' },
  node: { mark: '□', name: 'uniqued node', fill: '--series-1' },
  distinct: { mark: '▣', name: 'distinct node', fill: '--series-5' },
}

export const FONT_SIZE = 12
export const LINE_HEIGHT = 15
export const TITLE_HEIGHT = 22
export const PADDING = { x: 8, y: 4 }

const COLUMNS = 34
const ROWS_PER_LINE = 3
const MOST_LINES = 12
const LEAST_WIDTH = 56

export interface Card extends Size {
  node: GraphNode
  title: string
  rows: string[]
}

/** `loops` are the labels of the node's edges to itself, which the card states in place of a line. */
export function cardOf(node: GraphNode, loops: string[], characterWidth: number): Card {
  const title = `${KINDS[node.kind].mark} ${clip(node.title, COLUMNS - 2)}`
  const shown = node.lines.length > MOST_LINES + 1 ? node.lines.slice(0, MOST_LINES) : node.lines
  // Several lines are a table, whose rows must not wrap.
  const rows =
    shown.length === 1
      ? wrap(withoutTitle(shown[0], node.title), COLUMNS, ROWS_PER_LINE)
      : shown.map((line) => clip(line, COLUMNS))
  if (shown.length < node.lines.length) rows.push(`… ${counted(node.lines.length - shown.length, 'more row')}`)
  if (loops.length > 0) rows.push(clip(`↺ itself: ${loops.join(', ')}`, COLUMNS))

  const columns = Math.max(title.length, ...rows.map((row) => row.length))
  return {
    node,
    title,
    rows,
    width: Math.max(LEAST_WIDTH, Math.ceil(columns * characterWidth) + 2 * PADDING.x),
    height: TITLE_HEIGHT + (rows.length > 0 ? rows.length * LINE_HEIGHT + 2 * PADDING.y : 0),
  }
}

/** A `store` has its opcode as its title, and need not say it twice. */
const withoutTitle = (line: string, title: string): string =>
  line.startsWith(`${title} `) ? line.slice(title.length + 1) : line

/** More than the card has room for. */
export function tooltipOf({ title, lines }: GraphNode): string {
  return [title, ...lines.slice(0, 40)].map((line) => clip(line, 400)).join('\n')
}
