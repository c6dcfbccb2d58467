import { appendTo } from '../../shared/group-by'
/** Flags the members of the heaviest increasing run among the values that are not negative, which are below `limit`. */
export function heaviestIncreasing(
  values: ArrayLike<number>,
  limit: number,
  weightOf: (index: number) => number = () => 1,
): Uint8Array {
  const members = new Uint8Array(values.length)
  let isSorted = true
  for (let index = 0, last = -1; index < values.length && isSorted; index++) {
    if (values[index] < 0) continue
    isSorted = values[index] > last
    last = values[index]
    members[index] = 1
  }
  if (isSorted) return members

  // A Fenwick tree over the values gives the heaviest run that ends below one. Runs go by their last index, plus 1.
  const tree = new Int32Array(limit + 1)
  const weights = new Float64Array(values.length + 1)
  const previous = new Int32Array(values.length + 1)
  const heaviestBelow = (value: number): number => {
    let best = 0
    for (let at = value; at > 0; at &= at - 1) if (weights[tree[at]] > weights[best]) best = tree[at]
    return best
  }
  for (let run = 1; run <= values.length; run++) {
    const value = values[run - 1]
    if (value < 0) continue
    previous[run] = heaviestBelow(value)
    weights[run] = weights[previous[run]] + weightOf(run - 1)
    for (let at = value + 1; at <= limit; at += at & -at) if (weights[run] > weights[tree[at]]) tree[at] = run
  }
  members.fill(0)
  for (let run = heaviestBelow(limit); run > 0; run = previous[run]) members[run - 1] = 1
  return members
}

/** Two indices, one on each side. */
export type Link = [left: number, right: number]

/** Each key that is not 0 and that each side has just once, in the order of the right side. */
export function uniqueLinks(left: ArrayLike<number>, right: ArrayLike<number>): Link[] {
  const [leftPlaces, rightPlaces] = [left, right].map(onlyPlaces)
  const links: Link[] = []
  for (const [key, place] of rightPlaces) {
    const other = place < 0 ? -1 : (leftPlaces.get(key) ?? -1)
    if (other >= 0) links.push([other, place])
  }
  return links
}

/** Where each key but 0 is, or −1 for one that repeats. */
export function onlyPlaces(keys: ArrayLike<number>): Map<number, number> {
  const places = new Map<number, number>()
  for (let index = 0; index < keys.length; index++) {
    if (keys[index] !== 0) places.set(keys[index], places.has(keys[index]) ? -1 : index)
  }
  return places
}

/** The most of the links that do not cross. They come in the order of the right side. */
export function uncrossed(links: readonly Link[], leftLength: number): Link[] {
  const members = heaviestIncreasing(
    links.map(([left]) => left),
    leftLength,
  )
  return links.filter((_, index) => members[index])
}

/** What `bestLinks` can do in about a millisecond. */
export const LARGEST_TABLE = 40_000

/** The links that do not cross and score most, each above 0. Of equals, it takes the earliest. Quadratic. */
export function bestLinks(leftLength: number, rightLength: number, score: (...link: Link) => number): Link[] {
  const width = rightLength + 1
  const totals = new Int32Array((leftLength + 1) * width)
  const isTaken = new Uint8Array(totals.length)
  for (let left = leftLength - 1; left >= 0; left--) {
    for (let right = rightLength - 1; right >= 0; right--) {
      const at = left * width + right
      const without = Math.max(totals[at + width], totals[at + 1])
      const own = score(left, right)
      isTaken[at] = Number(own > 0 && own + totals[at + width + 1] >= without)
      totals[at] = isTaken[at] ? own + totals[at + width + 1] : without
    }
  }
  const links: Link[] = []
  for (let left = 0, right = 0; left < leftLength && right < rightLength;) {
    const at = left * width + right
    if (isTaken[at]) links.push([left++, right++])
    else if (totals[at + width] > totals[at + 1]) left++
    else right++
  }
  return links
}

/**
 * The indices, on each side, of the items that are not in a longest common subsequence. Where the table would be too
 * large, that is all between the common start and end.
 */
export function differing(
  leftLength: number,
  rightLength: number,
  same: (...link: Link) => boolean,
): { left: number[]; right: number[] } {
  const most = Math.min(leftLength, rightLength)
  let [head, tail] = [0, 0]
  while (head < most && same(head, head)) head++
  while (head + tail < most && same(leftLength - tail - 1, rightLength - tail - 1)) tail++
  const [left, right] = [leftLength, rightLength].map((length) =>
    Array.from({ length: length - head - tail }, (_, index) => head + index),
  )
  if (left.length * right.length <= LARGEST_TABLE) {
    const links = bestLinks(left.length, right.length, (l, r) => Number(same(head + l, head + r)))
    for (const [l, r] of links) left[l] = right[r] = -1
  }
  return { left: left.filter((index) => index >= 0), right: right.filter((index) => index >= 0) }
}

/** Anchors within anchors go no deeper, which keeps `alignKeys` near linear. */
const DEEPEST = 8

/**
 * For each key on the right, the index of an equal one on the left or −1, with no two links crossing. Short sequences
 * get a longest common subsequence, and long ones are first cut at keys that each side has once.
 */
function alignKeys(left: readonly number[], right: readonly number[]): Int32Array {
  const pairs = new Int32Array(right.length).fill(-1)
  const between = (leftStart: number, leftEnd: number, start: number, end: number, depth: number): void => {
    while (leftStart < leftEnd && start < end && left[leftStart] === right[start]) pairs[start++] = leftStart++
    while (leftStart < leftEnd && start < end && left[leftEnd - 1] === right[end - 1]) pairs[--end] = --leftEnd
    if (leftStart === leftEnd || start === end) return
    const [olds, news] = [left.slice(leftStart, leftEnd), right.slice(start, end)]
    const isSmall = olds.length * news.length <= LARGEST_TABLE
    let links = isSmall
      ? bestLinks(olds.length, news.length, (l, r) => Number(olds[l] === news[r]))
      : uncrossed(uniqueLinks(olds, news), olds.length)
    if (!isSmall && links.length === 0) links = uncrossed(linksInTurn(olds, news), olds.length)
    for (const [l, r] of links) pairs[start + r] = leftStart + l
    if (isSmall || links.length === 0 || depth === DEEPEST) return
    let [leftFrom, from] = [leftStart, start]
    for (const [l, r] of [...links, [olds.length, news.length]]) {
      between(leftFrom, leftStart + l, from, start + r, depth + 1)
      ;[leftFrom, from] = [leftStart + l + 1, start + r + 1]
    }
  }
  between(0, left.length, 0, right.length, 0)
  return pairs
}

/** The first of each key with its first on the other side, the second with the second, and so on. */
function linksInTurn(left: readonly number[], right: readonly number[]): Link[] {
  const places = new Map<number, number[]>()
  for (let index = left.length - 1; index >= 0; index--) {
    appendTo(places, left[index], index)
  }
  return right.flatMap((key, index): Link[] => {
    const place = places.get(key)?.pop()
    return place === undefined ? [] : [[place, index]]
  })
}

/** `alignKeys` for any values that a `Map` tells apart. */
export function align<Item>(left: readonly Item[], right: readonly Item[]): Int32Array {
  const keys = new Map<Item, number>()
  const keyOf = (item: Item): number => keys.get(item) ?? keys.set(item, keys.size + 1).size
  return alignKeys(left.map(keyOf), right.map(keyOf))
}

/** From the other side. */
export function invert(pairs: Int32Array, leftLength: number): Int32Array {
  const inverse = new Int32Array(leftLength).fill(-1)
  for (let right = 0; right < pairs.length; right++) if (pairs[right] >= 0) inverse[pairs[right]] = right
  return inverse
}

/** Visits both sides in order: each pair, and with −1 for the other side, whatever is in none. No two pairs may cross. */
export function walk(pairs: ArrayLike<number>, leftLength: number, visit: (left: number, right: number) => void): void {
  let [left, right] = [0, 0]
  for (let anchor = 0; anchor <= pairs.length; anchor++) {
    if (anchor < pairs.length && pairs[anchor] < 0) continue
    for (const end = anchor < pairs.length ? pairs[anchor] : leftLength; left < end; left++) visit(left, -1)
    for (; right < anchor; right++) visit(-1, right)
    if (anchor < pairs.length) visit(left++, right++)
  }
}
