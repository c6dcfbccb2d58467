/** Finds the line that should stay put on screen when one version of a function gives way to another. */

export interface Anchor {
  /** Lines from 0, in the old version and in the new. */
  from: number
  to: number
}

/** The selected instruction if it is in view and survives, or else the first line from the top that survives. */
export function anchorLine(
  before: Int32Array,
  after: Int32Array,
  [first, last]: [number, number],
  selected: number | null,
): Anchor | null {
  const lineOf = new Map<number, number>()
  after.forEach((id, line) => id && lineOf.set(id, line))

  const selectedLine = selected !== null && lineOf.has(selected) ? before.indexOf(selected) : -1
  const start = selectedLine >= first && selectedLine <= last ? selectedLine : first
  for (let from = start; from < before.length; from++) {
    const to = lineOf.get(before[from])
    if (to !== undefined) return { from, to }
  }
  return null
}
