/** Lists of whole numbers up to 2⁵³, as LEB128. */

export function encodeNumbers(numbers: readonly number[]): Buffer {
  const bytes: number[] = []
  for (let number of numbers) {
    for (; number > 0x7f; number = Math.floor(number / 0x80)) bytes.push((number & 0x7f) | 0x80)
    bytes.push(number)
  }
  return Buffer.from(bytes)
}

export function decodeNumbers(bytes: Buffer): number[] {
  const numbers: number[] = []
  for (let at = 0, number = 0, scale = 1; at < bytes.length; at++) {
    number += (bytes[at] & 0x7f) * scale
    scale *= 0x80
    if (bytes[at] > 0x7f) continue
    numbers.push(number)
    number = 0
    scale = 1
  }
  return numbers
}

/** Each as twice its distance from the one before, plus one if it is smaller. Addresses lie close together. */
export function encodeAddresses(addresses: readonly number[]): Buffer {
  const distances = addresses.map((address, index) => address - (addresses[index - 1] ?? 0))
  return encodeNumbers(distances.map((distance) => Math.abs(distance) * 2 + Number(distance < 0)))
}

export function decodeAddresses(bytes: Buffer): number[] {
  let address = 0
  return decodeNumbers(bytes).map((number) => (address += number % 2 ? (1 - number) / 2 : number / 2))
}
