/** The arithmetic of a virtual list, whose rows all have one height. */

export interface Viewport {
  count: number
  rowHeight: number
  /** How far it is scrolled, and how much shows, in pixels. */
  top: number
  height: number
}

const SPARE_ROWS = 3

/** The half-open range of rows to draw. */
export function drawnRows({ count, rowHeight, top, height }: Viewport): [number, number] {
  const start = Math.max(0, Math.min(top, count * rowHeight - height))
  return [
    Math.max(0, Math.floor(start / rowHeight) - SPARE_ROWS),
    Math.min(count, Math.ceil((start + height) / rowHeight) + SPARE_ROWS),
  ]
}

/** Where to scroll so that a row shows: nowhere if it does, just enough if it is near, else to the middle. */
export function topToReveal({ rowHeight, top, height }: Viewport, index: number): number {
  const rowTop = index * rowHeight
  const nearest = Math.min(rowTop, Math.max(top, rowTop + rowHeight - height))
  return Math.abs(nearest - top) <= height / 2 ? nearest : Math.max(0, rowTop - (height - rowHeight) / 2)
}

/** The row that a key moves to, or null for any other key. `current` is −1 where there is none. */
export function rowAfterKey(key: string, current: number, count: number, page: number): number | null {
  const moves: Record<string, number | undefined> = {
    ArrowDown: current + 1,
    ArrowUp: current - 1,
    PageDown: current + page,
    PageUp: current - page,
    Home: 0,
    End: count - 1,
  }
  const index = moves[key]
  return index === undefined || count === 0 ? null : Math.max(0, Math.min(count - 1, index))
}

/** A key handler for the field above a list: Enter and Down go on to the list. */
export const onLeavingField =
  (leave: () => void) =>
  (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== 'ArrowDown') return
    event.preventDefault()
    leave()
  }
