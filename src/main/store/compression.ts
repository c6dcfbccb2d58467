import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import type { Database } from './database'

/** A compressed cell, with the length that it had. */
export interface Packed {
  length: number
  data: Buffer
}

/** Nothing that is stored is longer. */
export const LONGEST = 2 ** 31 - 1
/** Level 1 looks back too little to find a long text in its dictionary. */
const LONG_TEXT = 100_000
/** Against an earlier version, passing over shorter matches is both faster and smaller. 0 is zstd's own choice. */
const SHORTEST_MATCH = 7

/** Below this, the start of a compressor costs more than it saves. */
const SHORT_TEXT = 200

/** No cell is packed tighter, so that a file which claims to be is known for a bomb. Real ones are near 10. */
const TIGHTEST = 1000
/** What a file of any size may unpack to. */
const ALLOWANCE = 64 << 20
/** The start of a frame that zstd passes over, and then its length. */
const SKIPPABLE_FRAME = 0x184d2a50

/** The most bytes that all of a recording's cells together can hold. */
export function mostUnpacked(database: Database): number {
  const [pages, size] = ['page_count', 'page_size'].map((name) => database.value<number>(`PRAGMA ${name}`) ?? 0)
  return ALLOWANCE + TIGHTEST * pages * size
}

/** Gives the bytes themselves where that is no longer. So what kept its length is not compressed. */
export function compress(bytes: Buffer, dictionary?: Buffer): Buffer {
  if (bytes.length < SHORT_TEXT) return bytes
  const isLong = bytes.length > LONG_TEXT
  const data = zstdCompressSync(bytes, {
    dictionary,
    pledgedSrcSize: bytes.length,
    chunkSize: chunkSize(bytes.length >> 2),
    params: {
      [constants.ZSTD_c_compressionLevel]: dictionary && isLong ? 3 : 1,
      [constants.ZSTD_c_minMatch]: dictionary && !isLong ? SHORTEST_MATCH : 0,
    },
  })
  const lacking = Math.ceil(bytes.length / TIGHTEST) - data.length
  if (lacking <= 0) return data.length < bytes.length ? data : bytes
  const padding = Buffer.alloc(8 + lacking)
  padding.writeUInt32LE(SKIPPABLE_FRAME)
  padding.writeUInt32LE(lacking, 4)
  return Buffer.concat([data, padding])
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
