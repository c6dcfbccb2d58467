import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import type { Database } from './database'

/** A compressed cell, with the length that it had. */
export interface Packed {
  length: number
  data: Buffer
}

/** Nothing that is stored is longer. */
export const LONGEST = 2 ** 31 - 1
/** A quick level looks back too little to find a long text in its dictionary. */
const LONG_TEXT = 100_000

/** Below this, the start of a compressor costs more than it saves. */
const SHORT_TEXT = 200

/** Gives the bytes themselves where that is no longer. So what kept its length is not compressed. */
export function compress(bytes: Buffer, dictionary?: Buffer): Buffer {
  if (bytes.length < SHORT_TEXT) return bytes
  const level = !dictionary ? 1 : bytes.length > LONG_TEXT ? 3 : -1
  const data = zstdCompressSync(bytes, {
    dictionary,
    pledgedSrcSize: bytes.length,
    chunkSize: chunkSize(bytes.length >> 2),
    params: { [constants.ZSTD_c_compressionLevel]: level },
  })
  return data.length < bytes.length ? data : bytes
}

export function decompress(database: Database, { length, data }: Packed, dictionary?: Buffer): Buffer {
  if (data.length === length) return data
  try {
    const maxOutputLength = Math.min(length + 1, LONGEST)
    const bytes = zstdDecompressSync(data, { dictionary, maxOutputLength, chunkSize: chunkSize(length + 1) })
    if (bytes.length === length) return bytes
  } catch {
    // Told below.
  }
  throw database.damaged('some of its data does not decompress')
}

const chunkSize = (expected: number): number => Math.min(Math.max(expected, 256), 1 << 24)
