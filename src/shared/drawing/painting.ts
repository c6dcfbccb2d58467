/** Paints a scene. On screen, Cytoscape draws the frames, unless there are too many, and this paints what is in them. */
import type { Target } from '../api'
import { overlap, type Box } from '../layout/geometry'
import { clip } from '../display/fit-text'
import {
  badgesOf,
  FONT_SIZE,
  PADDING,
  rowBox,
  rowIndexAt,
  SMALL_FONT_SIZE,
  TITLE_HEIGHT,
  type PlacedCard,
  type CardRow,
} from './cards'
import { CHANGES, GROUP_FILLS, KINDS, strokeOf, STROKES, type Stroke } from './looks'
import type { Pen } from './pen'
import { headingBox, type Cast, type Label, type PlacedEdge } from './scene'

export interface Sight {
  pen: Pen
  view: Box
  zoom: number
  characterWidth: number
  selected?: Target | null
  /** By the id of a local. */
  notes?: ReadonlyMap<number, string>
}

export const RADIUS = 4
/** Below this zoom, a card shows its name alone. */
export const DETAIL_ZOOM = 0.45
export const FRAME: Stroke = { colour: '--border-strong', width: 1, dash: [] }
export const GROUP_FRAME: Stroke = { colour: '--border', width: 1.5, dash: [] }
const ACCENT: Stroke = { colour: '--accent', width: 1, dash: [] }

export function paintFrames(sight: Sight, { cards, groups, edges }: Cast): void {
  const { pen, zoom } = sight
  const inDetail = zoom >= DETAIL_ZOOM
  const hairline = (stroke: Stroke): Stroke => (inDetail ? stroke : { ...stroke, width: 1 / zoom, dash: [] })
  for (const group of groups)
    pen.box(group, GROUP_FILLS[group.depth % 2], hairline(GROUP_FRAME), inDetail ? 2 * RADIUS : 0)
  for (const edge of edges) paintEdge(sight, edge, hairline(strokeOf(edge)))
  for (const card of inDetail ? cards : [])
    pen.box(card, '--surface', card.node.change ? STROKES[card.node.change] : FRAME, RADIUS)
}

function paintEdge({ pen, zoom }: Sight, { points }: PlacedEdge, stroke: Stroke): void {
  const { x, y } = points[points.length - 1]
  pen.line([...points.slice(0, -1), { x, y: y - 4 }], stroke)
  if (zoom >= DETAIL_ZOOM)
    pen.polygon(
      [
        { x, y },
        { x: x - 4.5, y: y - 8 },
        { x: x + 4.5, y: y - 8 },
      ],
      stroke.colour,
    )
}

export function paintContents(sight: Sight, { cards, groups }: Cast, labels: Label[]): void {
  const { pen, view, zoom } = sight
  if (zoom < DETAIL_ZOOM) return cards.forEach((card) => overlap(card, view) && paintName(sight, card))
  for (const group of groups) {
    const box = headingBox(group, view)
    if (!overlap(box, view)) continue
    pen.box({ x: box.x + 5, y: box.y + 4, width: box.width - 10, height: box.height - 6 }, GROUP_FILLS[group.depth % 2])
    pen.text(
      { x: box.x + PADDING.x, y: box.y + box.height / 2 + 1 },
      [{ text: group.heading.text, colour: '--text-muted' }],
      FONT_SIZE,
      true,
    )
  }
  for (const label of labels) {
    if (overlap({ x: label.x, y: label.y - 6, width: 120, height: 12 }, view))
      pen.text(label, [label], SMALL_FONT_SIZE, true)
  }
  const seen = cards.filter((card) => overlap(card, view))
  for (const card of seen) paintCard(sight, card)
  for (const badge of seen.flatMap(badgesOf)) {
    pen.box(badge, '--surface', ACCENT, badge.height / 2)
    pen.text(
      { x: badge.x + 4, y: badge.y + badge.height / 2 + 0.5 },
      [{ text: badge.text, colour: '--accent' }],
      SMALL_FONT_SIZE,
      true,
    )
  }
}

/** From afar, a card is a patch of its kind's colour, or its change's, with its name as large as fits. */
function paintName({ pen, zoom, characterWidth }: Sight, card: PlacedCard): void {
  const { kind, change, title } = card.node
  const isSpeck = card.width * zoom < 24
  if (isSpeck) return pen.box(card, change ? CHANGES[change].colour : '--border-strong')
  const stroke = change ? { ...STROKES[change], width: 2 / zoom, dash: [] } : { ...FRAME, width: 0.7 / zoom }
  pen.box(card, change ? CHANGES[change].fill : KINDS[kind].fill, stroke)
  // Where few characters fit, `%struct.` would be all of them.
  const text = (change ? CHANGES[change].mark : '') + title.replace(/^%"?(struct|class|union)\.(?=.)/, '')
  const fitting = (card.width * 0.94 * FONT_SIZE) / (text.length * characterWidth)
  const size = Math.floor(Math.min(card.height * 0.9, 12 / zoom, Math.max(fitting, 8 / zoom)) * zoom) / zoom
  if (size * zoom < 5.5) return
  const advance = (characterWidth * size) / FONT_SIZE
  const shown = clip(text, Math.floor(card.width / advance))
  const start = { x: card.x + (card.width - shown.length * advance) / 2, y: card.y + card.height / 2 }
  pen.text(start, [{ text: shown, colour: '--text' }], size)
}

function paintCard(sight: Sight, card: PlacedCard): void {
  const { pen, view } = sight
  const { kind, change, target } = card.node
  const band = { x: card.x + 1, y: card.y + 1, width: card.width - 2, height: TITLE_HEIGHT - 2 }
  pen.box(band, change === 'removed' ? CHANGES.removed.fill : KINDS[kind].fill, null, RADIUS - 1)
  const colour = change === 'removed' ? CHANGES.removed.colour : '--text'
  pen.text(
    { x: card.x + PADDING.x, y: band.y + band.height / 2 + 0.5 },
    [{ text: card.title, colour }],
    FONT_SIZE,
    true,
  )
  if (kind !== 'folded') paintNote(sight, band, target, card.x + PADDING.x + card.title.length * sight.characterWidth)

  const last = Math.min(card.rows.count - 1, rowIndexAt(card, view.y + view.height))
  for (let index = Math.max(0, rowIndexAt(card, view.y)); index <= last; index++)
    paintRow(sight, card.rows.at(index), { ...rowBox(card, index), x: band.x, width: band.width }, change === 'removed')
}

function paintRow(sight: Sight, { runs, id, change }: CardRow, box: Box, isGone: boolean): void {
  const { pen, selected, characterWidth } = sight
  const [left, y] = [box.x + PADDING.x - 1, box.y + box.height / 2 + 0.5]
  const isSelected = id !== undefined && id === selected
  if (isSelected || change) pen.box(box, isSelected ? '--surface-selected' : CHANGES[change!].fill)
  if (change)
    pen.text(
      { x: box.x + 1.5, y },
      [{ text: CHANGES[change].mark, colour: CHANGES[change].colour }],
      SMALL_FONT_SIZE,
      true,
    )
  let x = left
  for (const { text, target } of runs) {
    const width = text.length * characterWidth
    if (target && target === selected) pen.box({ ...box, x, width }, '--occurrence', null, 2)
    x += width
  }
  const isStruck = isGone || change === 'removed'
  pen.text({ x: left, y }, isStruck ? runs.map((run) => ({ ...run, colour: '--text-muted' })) : runs, FONT_SIZE)
  if (isStruck)
    pen.line(
      [
        { x: left, y },
        { x, y },
      ],
      { colour: '--removed', width: 0.6, dash: [] },
    )
  paintNote(sight, box, id, x)
}

/** It stands at the right of its row, in what the text that ends at `textEnd` leaves free. */
function paintNote(
  { pen, notes, characterWidth }: Sight,
  row: Box,
  id: Target | null | undefined,
  textEnd: number,
): void {
  const note = typeof id === 'number' && notes?.get(id)
  if (!note) return
  const [advance, right] = [(characterWidth * SMALL_FONT_SIZE) / FONT_SIZE, row.x + row.width - 3]
  const text = clip(note, Math.max(Math.floor((right - textEnd - 12) / advance), 1))
  const width = text.length * advance + 8
  const [x, y] = [right - width, row.y + row.height / 2]
  pen.box({ x, y: y - 7, width, height: 14 }, '--accent', null, RADIUS)
  pen.text({ x: x + 4, y: y + 0.5 }, [{ text, colour: '--on-accent' }], SMALL_FONT_SIZE, true)
}

/** The selected card and its edges, and a path that another feature asked for. They keep their weight at any zoom. */
export function paintHighlights(
  sight: Sight,
  current: PlacedCard | undefined,
  touching: PlacedEdge[],
  path: PlacedEdge[],
): void {
  const weight = (pixels: number): number => pixels / Math.min(1, sight.zoom)
  for (const edge of touching) {
    const { dash } = strokeOf(edge)
    paintEdge(sight, edge, { colour: '--accent', width: weight(1.8), dash: sight.zoom < DETAIL_ZOOM ? [] : dash })
  }
  for (const edge of path) paintEdge(sight, edge, { colour: '--warning', width: weight(3.5), dash: [] })
  if (current) sight.pen.box(current, null, { ...ACCENT, width: weight(3) }, RADIUS)
}
