import { Edit, editsOf, type StoredRewrite } from '../../store/rewrite-log'

/** Which new instruction took over from which old one, over all of a function's rewrites. */
export class Lineage {
  private readonly successors = new Map<number, number>()
  private readonly predecessors = new Map<number, number>()

  /** `firstNew` is the lowest id that the step can have made. */
  addStep(rewrites: readonly StoredRewrite[], firstNew: number): void {
    for (const rewrite of rewrites) {
      const placed = new Set<number | string>()
      for (const [edit, id, other] of editsOf(rewrite)) {
        if (edit === Edit.PlaceInstruction && id >= firstNew) placed.add(id)
        if (edit !== Edit.Replace || !placed.has(other)) continue
        this.successors.set(id, Number(other))
        if (!this.predecessors.has(Number(other))) this.predecessors.set(Number(other), id)
      }
    }
  }

  /** The id itself, those that came after it, and those that came before it: each nearest first. */
  of(id: number): number[] {
    const chain = new Set([id])
    for (const links of [this.successors, this.predecessors]) {
      for (let next = links.get(id); next !== undefined && !chain.has(next); next = links.get(next)) chain.add(next)
    }
    return [...chain]
  }
}
