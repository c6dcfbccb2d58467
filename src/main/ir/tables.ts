/** Growable typed arrays. */

/** For a table that is read before it is written. Reading a fresh page first costs a second, far dearer fault. */
export const zeros = (length: number): Int32Array => new Int32Array(length).fill(0)

/** `array` itself if it holds `length` numbers, or else a larger copy. */
export function withRoom(array: Int32Array, length: number, growth = 2): Int32Array {
  if (length <= array.length) return array
  const larger = new Int32Array(Math.max(length, Math.floor(array.length * growth)))
  larger.set(array)
  return larger
}

const DENSE_KEYS = 1 << 24

/** A map from unsigned integers to non-zero integers, quick where the keys are dense. */
export class IdMap {
  private dense: Int32Array = new Int32Array(16)
  private readonly sparse = new Map<number, number>()

  get(key: number): number {
    if (key < this.dense.length) return this.dense[key]
    return key < DENSE_KEYS ? 0 : (this.sparse.get(key) ?? 0)
  }

  set(key: number, value: number): void {
    if (key >= this.dense.length) {
      if (key >= DENSE_KEYS) return void this.sparse.set(key, value)
      const larger = zeros(2 ** (32 - Math.clz32(key)))
      larger.set(this.dense)
      this.dense = larger
    }
    this.dense[key] = value
  }
}

/** The position of the last number that is at most `limit`, among numbers in rising order; −1 if there is none. */
export function lastAtMost(sorted: ArrayLike<number>, limit: number): number {
  let low = 0
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1
    if (sorted[middle] <= limit) low = middle + 1
    else high = middle
  }
  return low - 1
}
