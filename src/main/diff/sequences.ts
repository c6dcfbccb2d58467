/** Flags the members of a longest increasing run among the values that are not negative. */
export function longestIncreasing(values: Int32Array): Uint8Array {
  const tails: number[] = []
  const previous = new Int32Array(values.length)
  for (let index = 0; index < values.length; index++) {
    if (values[index] < 0) continue
    let high = tails.length
    let low = high > 0 && values[tails[high - 1]] < values[index] ? high : 0
    while (low < high) {
      const middle = (low + high) >> 1
      if (values[tails[middle]] < values[index]) low = middle + 1
      else high = middle
    }
    previous[index] = low > 0 ? tails[low - 1] : -1
    tails[low] = index
  }
  const members = new Uint8Array(values.length)
  for (let index = tails.at(-1) ?? -1; index >= 0; index = previous[index]) members[index] = 1
  return members
}

/** Past this many cells, all that lies between the common start and end counts as different. */
const LARGEST_TABLE = 40_000

/** The indices, on each side, of the items that are not in a longest common subsequence. */
export function differing(
  leftLength: number,
  rightLength: number,
  same: (left: number, right: number) => boolean,
): { left: number[]; right: number[] } {
  let start = 0
  while (start < leftLength && start < rightLength && same(start, start)) start++
  while (start < leftLength && start < rightLength && same(leftLength - 1, rightLength - 1)) {
    leftLength--
    rightLength--
  }
  const width = rightLength - start + 1
  const cells = (leftLength - start + 1) * width
  const left: number[] = []
  const right: number[] = []
  let [l, r] = [start, start]
  if (cells <= LARGEST_TABLE) {
    const common = new Uint16Array(cells)
    const cell = (row: number, column: number): number => (row - start) * width + column - start
    for (let row = leftLength - 1; row >= start; row--) {
      for (let column = rightLength - 1; column >= start; column--) {
        const at = cell(row, column)
        common[at] = same(row, column) ? common[at + width + 1] + 1 : Math.max(common[at + width], common[at + 1])
      }
    }
    while (l < leftLength && r < rightLength) {
      if (same(l, r)) [l, r] = [l + 1, r + 1]
      else if (common[cell(l + 1, r)] >= common[cell(l, r + 1)]) left.push(l++)
      else right.push(r++)
    }
  }
  while (l < leftLength) left.push(l++)
  while (r < rightLength) right.push(r++)
  return { left, right }
}
