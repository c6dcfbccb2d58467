const PAGE_LINES = 4000
/** Pages overlap, so that no line is shown without those around it. */
const OVERLAP = 50

/** The lines of the file to fetch so as to show `line`, counted from 1. */
export function pageAround(line: number): { offset: number; limit: number } {
  const start = Math.floor((line - 1) / PAGE_LINES) * PAGE_LINES
  const offset = Math.max(0, start - OVERLAP)
  return { offset, limit: start + PAGE_LINES + OVERLAP - offset }
}

/** The first line of the page after or before that of `line`, or null at that end of the file. */
export function turnPage(line: number, direction: 1 | -1, totalLines: number): number | null {
  const first = (Math.floor((line - 1) / PAGE_LINES) + direction) * PAGE_LINES + 1
  return first >= 1 && first <= totalLines ? first : null
}
