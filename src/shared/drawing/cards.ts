/** The text and size of the card that stands for a node. */
import type { Target } from '../api'
import { counted } from '../display/format'
import type { Change, GraphNode, GraphSide } from '../model/graph'
import type { Box, Size } from '../layout/geometry'
import { clip, wrap } from '../display/fit-text'
import { CHANGES, KINDS, type Colour } from './looks'

export const FONT_SIZE = 12
export const SMALL_FONT_SIZE = 10
const LINE_HEIGHT = 15
export const TITLE_HEIGHT = 21
export const PADDING = { x: 12, y: 3 }

const COLUMNS = 44
const ROWS_PER_LINE = 3
const LEAST_WIDTH = 56

export interface TextRun {
  text: string
  colour: Colour
  /** What it names. */
  target?: Target | null
}

export interface CardRow {
  runs: TextRun[]
  /** Of the instruction on it. */
  id?: number
  change?: Change | 'moved'
  /** Its whole text. */
  hint?: string
  /** Whether it stands for rows that are left out. */
  isGap?: boolean
}

export interface CardRows {
  count: number
  columns: number
  at(index: number): CardRow
}

export interface Card extends Size {
  node: GraphNode
  title: string
  rows: CardRows
  /** Whether rows are left out. */
  isCut: boolean
}

export type PlacedCard = Card & Box

/** `code` are a block's rows. Unless it `isOpen`, a long card shows only its start, and a block also its end. */
export function cardOf(node: GraphNode, code: CardRows | undefined, isOpen: boolean, characterWidth: number): Card {
  const all = code ?? plainRows(node)
  const [head, tail] = code ? [22, 8] : [14, 0]
  const isCut = !isOpen && all.count > head + tail + 2
  const rows = isCut ? cut(all, head, tail) : all
  const name = clip(node.title, Math.max(COLUMNS, rows.columns) - 2)
  const title = `${KINDS[node.kind].mark} ${name}${node.change ? `  ${CHANGES[node.change].mark}` : ''}`
  // The room for a mark is always there, so that a change does not move the card.
  const columns = Math.max(name.length + 5, rows.columns)
  return {
    node,
    title,
    rows,
    isCut,
    width: Math.max(LEAST_WIDTH, Math.ceil(columns * characterWidth) + 2 * PADDING.x),
    height: TITLE_HEIGHT + (rows.count > 0 ? rows.count * LINE_HEIGHT + 2 * PADDING.y : 0),
  }
}

function plainRows({ lines = [], title }: GraphNode): CardRows {
  // Several lines are a table, whose rows must not wrap.
  const texts = lines.length === 1 ? wrap(withoutTitle(lines[0], title), COLUMNS, ROWS_PER_LINE) : lines
  return {
    count: texts.length,
    columns: Math.min(
      COLUMNS,
      texts.reduce((most, { length }) => Math.max(most, length), 0),
    ),
    at: (index) => ({
      runs: [
        { text: clip(texts[index], COLUMNS), colour: texts[index].endsWith('(padding)') ? '--warning' : '--text' },
      ],
    }),
  }
}

function cut(rows: CardRows, head: number, tail: number): CardRows {
  const hidden = rows.count - head - tail
  const text = `… ${counted(hidden, 'more row')}`
  const gap: CardRow = { runs: [{ text, colour: '--accent' }], hint: 'Click or press Enter to show them', isGap: true }
  return {
    count: head + 1 + tail,
    columns: Math.max(rows.columns, text.length),
    at: (index) => (index === head ? gap : rows.at(index < head ? index : index + hidden - 1)),
  }
}

/** A `store` has its opcode as its title, and need not say it twice. */
const withoutTitle = (line: string, title: string): string =>
  line.startsWith(`${title} `) ? line.slice(title.length + 1) : line

export const textOf = ({ runs }: CardRow): string => runs.map(({ text }) => text).join('')

export const rowsOf = ({ rows }: Card): CardRow[] => Array.from({ length: rows.count }, (_, index) => rows.at(index))

/** More than the card has room for. */
export function tooltipOf({ node: { title, hint, change, lines = [] } }: Card): string {
  return [...(hint ?? title).split('\n'), ...(change ? [`(${change})`] : []), ...lines.slice(0, 40)]
    .map((line) => clip(line, 400))
    .join('\n')
}

export function rowBox({ x, y, width }: Box, index: number): Box {
  return { x, y: y + TITLE_HEIGHT + PADDING.y + index * LINE_HEIGHT, width, height: LINE_HEIGHT }
}

export const rowIndexAt = (card: Box, y: number): number => Math.floor((y - rowBox(card, 0).y) / LINE_HEIGHT)

/** The buttons that add a node's hidden neighbours: on its upper and lower right corners. */
export function badgesOf({ node, x, y, width, height }: PlacedCard): (Box & { side: GraphSide; text: string })[] {
  return (['above', 'below'] as const).flatMap((side) => {
    const text = `+${node.hidden?.[side]}`
    const size = { width: 8 + 6 * text.length, height: 14 }
    const corner = { x: x + width - Math.max(10, size.width - 18), y: side === 'above' ? y - 9 : y + height - 5 }
    return node.hidden?.[side] ? { ...corner, ...size, side, text } : []
  })
}
