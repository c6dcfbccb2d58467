import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import type { Database } from './database'

/** A compressed cell, with the length that it had. */
export interface Packed {
  length: number
  data: Buffer
}

/** Nothing that is stored is longer. */
const LONGEST = 2 ** 31 - 1
/** Level 1 looks back too little to find a long text in its dictionary. */
const LONG_TEXT = 100_000

export function compress(bytes: Buffer, dictionary?: Buffer): Buffer {
  const level = dictionary && bytes.length > LONG_TEXT ? 3 : 1
  return zstdCompressSync(bytes, {
    dictionary,
    pledgedSrcSize: bytes.length,
    chunkSize: chunkSize(bytes.length >> 2),
    params: { [constants.ZSTD_c_compressionLevel]: level },
  })
}

export function decompress(database: Database, { length, data }: Packed, dictionary?: Buffer): Buffer {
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
