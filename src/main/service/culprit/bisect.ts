/** Two places, of which the later is known to be bad. */
export interface Range {
  good: number
  bad: number
}

/** It is given the places that are left, and gives null where it cannot judge. */
type Probe = (place: number, left: readonly number[]) => Promise<boolean | null>

/** Narrows a range by halving the places within it, which are in order. One that cannot be judged is passed over. */
export async function bisect({ good, bad }: Range, places: readonly number[], isBad: Probe): Promise<Range> {
  let left = places.filter((place) => place > good && place < bad)
  while (left.length > 0) {
    const middle = left.length >> 1
    const place = left[middle]
    const answer = await isBad(place, left)
    if (answer === null) left.splice(middle, 1)
    else if (answer) [bad, left] = [place, left.slice(0, middle)]
    else [good, left] = [place, left.slice(middle + 1)]
  }
  return { good, bad }
}

/** From 0 up to, but without, `count`. */
export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index)

/** How many probes it takes to halve them. */
export const probesFor = (places: readonly number[]): number => Math.ceil(Math.log2(places.length + 1))
