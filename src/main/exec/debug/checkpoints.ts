import type { Machine, MachineSnapshot } from '../machine'
import { absorb } from '../memory/memory'
import { Page } from '../memory/pages'

/** The running time between checkpoints, and so about the longest that a step back has to replay. */
const INTERVAL_MS = 15
const MOST_CHECKPOINTS = 40
/** Beyond this, checkpoints are dropped. The first and the newest stay, and each holds at most one copy of memory. */
const BUDGET_BYTES = 256 * 2 ** 20

/** Lets a machine go back: to a checkpoint, from where it replays. They are dense near the present and sparse far from it. */
export class Checkpoints {
  private readonly snapshots: MachineSnapshot[]
  private unsavedMs = 0

  constructor(
    private readonly m: Machine,
    private readonly intervalMs = INTERVAL_MS,
  ) {
    this.snapshots = [m.snapshot()]
  }

  /** As `Machine.run`. */
  run(until: number): void {
    const start = performance.now()
    this.m.run(until)
    this.unsavedMs += performance.now() - start
    if (this.unsavedMs < this.intervalMs || this.m.outcome) return
    this.unsavedMs = 0
    this.snapshots.push(this.m.snapshot())
    while (this.snapshots.length > MOST_CHECKPOINTS || (this.snapshots.length > 2 && this.bytes > BUDGET_BYTES))
      this.dropOne()
  }

  /** Goes to the newest checkpoint that is not after `step`. */
  rewind(step: number): void {
    const index = Math.max(
      this.snapshots.findLastIndex(({ steps }) => steps <= step),
      0,
    )
    this.m.restore(this.snapshots.slice(index))
    this.snapshots.length = index + 1
    this.unsavedMs = 0
  }

  /** Roughly what the checkpoints hold. */
  get bytes(): number {
    return this.snapshots.reduce(
      (sum, { memory, registers }) =>
        sum + memory.pages.size * Page.Size * 4 + memory.lives.size * 100 + registers.numbers.length * 32,
      0,
    )
  }

  /** Drops the one that leaves the smallest gap for its age. */
  private dropOne(): void {
    const { snapshots, m } = this
    const loss = (at: number): number =>
      (snapshots[at + 1].steps - snapshots[at - 1].steps) / (m.steps - snapshots[at].steps + 1)
    let best = 1
    for (let at = 2; at < snapshots.length - 1; at++) if (loss(at) < loss(best)) best = at
    absorb(snapshots[best - 1].memory, snapshots.splice(best, 1)[0].memory)
  }
}
