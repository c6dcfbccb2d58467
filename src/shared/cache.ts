/**
 * Keeps the most recently used values whose weights fit within `capacity`. The newest `fewest` stay however heavy they
 * are, so that work which goes to and fro between a few large values does not make each again.
 */
export class Cache<Key, Value> {
  private readonly entries = new Map<Key, Value>()
  private weight = 0

  constructor(
    private readonly capacity: number,
    private readonly weigh: (value: Value) => number = () => 1,
    private readonly fewest = 1,
  ) {}

  /** The value of `key`, made if it is not here. */
  get(key: Key, make: () => Value): Value {
    const value = this.entries.get(key) ?? make()
    this.delete(key)
    this.entries.set(key, value)
    this.weight += this.weigh(value)
    if (this.weight > this.capacity) this.shrink()
    return value
  }

  has(key: Key): boolean {
    return this.entries.has(key)
  }

  delete(key: Key): void {
    const value = this.entries.get(key)
    if (value === undefined) return
    this.weight -= this.weigh(value)
    this.entries.delete(key)
  }

  clear(): void {
    this.entries.clear()
    this.weight = 0
  }

  /** Well below the capacity, since finding a map's oldest entry costs a walk over those deleted before it. */
  private shrink(): void {
    for (const key of this.entries.keys()) {
      if (this.weight <= this.capacity * 0.8 || this.entries.size <= this.fewest) return
      this.delete(key)
    }
  }
}
