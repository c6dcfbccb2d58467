/** A struct as rows of bytes. */
import type { StructMap } from '../model/inspection'

export interface Stretch {
  /** Null for padding. */
  field: number | null
  offset: number
  size: number
}

export interface ByteRow {
  offset: number
  /** In bytes from the start of the row. The first piece of a stretch carries its label. */
  pieces: { stretch: Stretch; start: number; width: number; first: boolean }[]
  /** Whether it stands for several rows that one stretch fills. */
  folded: boolean
}

export const ROW_BYTES = 8

/** The fields that take room, and the padding between and after them. */
export function stretchesOf({ fields, size }: StructMap): Stretch[] {
  const stretches: Stretch[] = []
  let end = 0
  const padTo = (offset: number): unknown =>
    offset > end && stretches.push({ field: null, offset: end, size: offset - end })
  fields.forEach(({ offset, size }, field) => {
    if (size === 0) return
    padTo(offset)
    stretches.push({ field, offset, size })
    end = offset + size
  })
  padTo(size)
  return stretches
}

export const paddingOf = ({ fields, size }: StructMap): number =>
  fields.reduce((left, field) => left - field.size, size)

/** At most three rows for each stretch, however large it is. */
export function byteRows(map: StructMap): ByteRow[] {
  const rows: ByteRow[] = []
  for (const stretch of stretchesOf(map)) {
    const end = stretch.offset + stretch.size
    for (let at = stretch.offset; at < end;) {
      const start = at % ROW_BYTES
      const wholeRows = start === 0 ? Math.floor((end - at) / ROW_BYTES) : 0
      const width = Math.min(ROW_BYTES - start, end - at)
      if (start === 0) rows.push({ offset: at, pieces: [], folded: wholeRows > 1 })
      rows[rows.length - 1].pieces.push({ stretch, start, width, first: at === stretch.offset })
      at += Math.max(width, wholeRows * ROW_BYTES)
    }
  }
  return rows
}
