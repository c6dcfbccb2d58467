import { hashText, mix } from '../diff/fingerprints'

/** The same seed gives the same numbers. */
export class Random {
  private state: number

  constructor(seed: number | string) {
    this.state = hashText(String(seed))
  }

  below(limit: number): number {
    this.state = (this.state + 0x9e3779b9) | 0
    const mixed = mix(mix(1, this.state), this.state >>> 15)
    return ((mixed ^ (mixed >>> 16)) >>> 0) % limit
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]
  }

  bits(count: number): bigint {
    let bits = 0n
    for (let done = 0; done < count; done += 16) bits = (bits << 16n) | BigInt(this.below(1 << 16))
    return BigInt.asUintN(count, bits)
  }
}
