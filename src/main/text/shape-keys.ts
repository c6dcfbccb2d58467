import { withRoom, zeros } from '../ir/tables'

const enum Field {
  /** The next key in the bucket. */
  Next,
  Index,
  Length,
  Size,
}

/** Numbers distinct sequences of 32-bit words, from 1. */
export class ShapeKeys {
  /** Each key's fields, and then its words. */
  private pool: Int32Array = new Int32Array(256)
  private used = 1
  private count = 0
  private readonly buckets: Int32Array

  constructor(private readonly bucketBits: number) {
    this.buckets = zeros(1 << bucketBits)
  }

  /** The top bits of `hash` choose the bucket. */
  indexOf(words: Int32Array, length: number, hash: number): number {
    const { pool } = this
    const bucket = hash >>> (32 - this.bucketBits)
    for (let key = this.buckets[bucket]; key !== 0; key = pool[key + Field.Next]) {
      if (pool[key + Field.Length] !== length) continue
      let equal = 0
      while (equal < length && pool[key + Field.Size + equal] === words[equal]) equal++
      if (equal === length) return pool[key + Field.Index]
    }
    return this.add(words, length, bucket)
  }

  /** Gives 0 once the table is full, which keeps its chains short. */
  private add(words: Int32Array, length: number, bucket: number): number {
    if (this.count === this.buckets.length * 2) return 0
    const key = this.used
    const pool = (this.pool = withRoom(this.pool, (this.used += Field.Size + length)))
    pool[key + Field.Next] = this.buckets[bucket]
    pool[key + Field.Length] = length
    for (let index = 0; index < length; index++) pool[key + Field.Size + index] = words[index]
    this.buckets[bucket] = key
    return (pool[key + Field.Index] = ++this.count)
  }
}
