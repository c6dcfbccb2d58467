/** The keyboard's place in a diff: a screen line and, within it, one of the names that can be selected. */
import type { Target } from '../../shared/api'
import { tokensIn } from '../../shared/display/tokens'
import { idOf, type Piece, type ScreenLine, type Side } from './layout'

export interface CursorStop {
  piece: Piece
  /** Where the name starts in the text, or null for the instruction or block as a whole. */
  start: number | null
  target: Target
}

/** From left to right, on the sides given: each piece's instruction, and then the names in it. */
export function stopsOn(line: ScreenLine | undefined, sides: readonly Side[]): CursorStop[] {
  if (!line || 'hidden' in line) return []
  return [line.left, line.right].flatMap((piece) => {
    if (!piece || !sides.includes(piece.side)) return []
    const whole = idOf(piece) ? [{ piece, start: null, target: idOf(piece) }] : []
    const names = tokensIn(piece.code, piece.start, piece.end).flatMap(({ start, target }) =>
      target === null ? [] : { piece, start, target },
    )
    return [...whole, ...names]
  })
}

/** The stop that the cursor takes on coming to a line: the first on its side, or else the first. */
export function firstStop(stops: CursorStop[], side: Side): number {
  return Math.max(
    0,
    stops.findIndex(({ piece }) => piece.side === side),
  )
}
