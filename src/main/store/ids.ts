import type { Ids } from '../diff/version'
import { decodeNumbers, encodeNumbers } from './numbers'

export type { Ids }

/** More locals than a function can have. */
export const TOO_MANY = 1 << 27

/** LEB128 numbers: the limit, the argument count, and then the start and length of each run of consecutive ids. */
export function encodeIds({ limit, argumentCount, order }: Ids): Buffer {
  const numbers = [limit, argumentCount]
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && order[end] === order[end - 1] + 1) end++
    numbers.push(order[start], end - start)
  }
  return encodeNumbers(numbers)
}

/** Null unless they make sense for a text of that length. */
export function decodeIds(bytes: Buffer, textLength: number): Ids | null {
  const numbers = decodeNumbers(bytes)
  const [limit, argumentCount] = numbers
  if (!(limit < TOO_MANY && argumentCount < limit && argumentCount < textLength)) return null
  const order: number[] = []
  for (let run = 2; run < numbers.length; run += 2) {
    const end = numbers[run] + numbers[run + 1]
    if (!(end <= limit) || order.length + numbers[run + 1] > textLength) return null
    for (let id = numbers[run]; id < end; id++) order.push(id)
  }
  return { limit, argumentCount, order }
}
