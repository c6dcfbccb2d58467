import { MAX_FILE_BYTES } from './limits'

const startsWith = (bytes: Buffer, hex: string): boolean => bytes.toString('hex', 0, hex.length / 2) === hex

/** Plain, or in the wrapper that Apple's tools write. */
export const isBitcode = (bytes: Buffer): boolean => startsWith(bytes, '4243c0de') || startsWith(bytes, 'dec0170b')

/** Throws, naming the limit, for a file that is too large to read. */
export function checkSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new Error(`the file is larger than the limit of ${MAX_FILE_BYTES / 2 ** 30} GiB`)
}

/** The bytes that the parser reads: UTF-8 or any other 8-bit text, without a byte-order mark. */
export function decodeSource(bytes: Buffer): Buffer {
  checkSize(bytes.length)
  if (startsWith(bytes, 'fffe')) return Buffer.from(new TextDecoder('utf-16le').decode(bytes))
  const text = startsWith(bytes, 'efbbbf') ? bytes.subarray(3) : bytes
  // Where lines end in a bare carriage return, the first comment would hide the whole file.
  return text.includes('\n') ? text : Buffer.from(text.map((byte) => (byte === 13 ? 10 : byte)))
}

export const hasLineOfIr = (text: string): boolean =>
  /^(?:define |declare |target |source_filename|[@%!]\S* = )/m.test(text)
