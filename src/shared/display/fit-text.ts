/** Fits text of any length into a fixed room. */

export function clip(text: string, columns: number): string {
  return text.length <= columns ? text : `${text.slice(0, Math.max(0, columns - 1))}…`
}

/** Breaks after a comma, at a space or after `::` where it can, and cuts the last row short. */
export function wrap(text: string, columns: number, mostRows: number): string[] {
  const rows: string[] = []
  let rest = text
  while (rest.length > columns && rows.length < mostRows - 1) {
    const breaks = [
      rest.lastIndexOf(', ', columns - 1) + 1,
      rest.lastIndexOf(' ', columns),
      rest.lastIndexOf('::', columns - 2) + 2,
    ]
    const end = breaks.find((at) => at > columns / 2) ?? columns
    rows.push(rest.slice(0, end))
    rest = rest.slice(end).trimStart()
  }
  return [...rows, clip(rest, columns)]
}
