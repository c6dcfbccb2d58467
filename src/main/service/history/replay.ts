import type { Code } from '../../../shared/model/code'
import type { ExpressionTree, Rewrite, RewriteRow, ValueRef } from '../../../shared/model/timeline'
import type { Ids } from '../../store/ids'
import type { StoredRewrite, StoredTree, StoredValue } from '../../store/rewrite-log'
import { ReplayedText } from './replayed-text'

/** The rewrites of one step in one function, played over the version before it. Going forwards is cheap. */
export class Replay {
  private listing: ReplayedText | null = null
  private applied = 0

  constructor(
    readonly step: number,
    readonly rewrites: readonly StoredRewrite[],
    private readonly start: () => { code: Code; ids: Ids },
    private readonly summaryOf: (rule: string) => string,
  ) {}

  /** The function after the first `count` rewrites. */
  after(count: number): ReplayedText {
    if (!this.listing || count < this.applied) {
      const { code, ids } = this.start()
      this.listing = new ReplayedText(code, ids)
      this.applied = 0
    }
    while (this.applied < count) this.listing.apply(this.rewrites[this.applied++])
    return this.listing
  }

  /** The rewrites that make, erase, move or change any of the locals. */
  touching(ids: readonly number[]): number[] {
    return this.rewrites.flatMap((rewrite, index) => {
      const touched = this.after(index).apply(rewrite)
      this.applied++
      return ids.some((id) => touched.includes(id)) ? index : []
    })
  }

  row(index: number): RewriteRow {
    const [rule, subject, , , extras] = this.rewrites[index]
    return { index, rule, subject: subject === 0 ? null : this.ref(subject, index), inlined: extras?.copies?.function }
  }

  /** What it matched is named as before it, and what it made as after it. */
  details(index: number): Rewrite {
    const [rule, , reason, , { bindings = {}, before, after, copies } = {}] = this.rewrites[index]
    const { subject } = this.row(index)
    const bound = Object.entries(bindings).map(([name, value]) => ({ name, value: this.ref(value, index) }))
    const treeBefore = before && this.tree(before, index)
    const treeAfter = after && this.tree(after, index + 1)
    for (const binding of bound)
      if (binding.value.text === UNKNOWN) binding.value = this.ref(binding.value.id, index + 1)
    const pairs = (copies?.pairs ?? []).map(([copy, original]) => ({
      copy,
      original,
      text: this.ref(copy, index + 1).text,
    }))
    return {
      index,
      rule,
      subject,
      summary: this.summaryOf(rule),
      reason,
      bindings: bound,
      trees: treeBefore && treeAfter ? { before: treeBefore, after: treeAfter } : null,
      copies: copies ? { function: copies.function, step: this.step - 1, pairs } : null,
    }
  }

  private tree(tree: StoredTree, count: number): ExpressionTree {
    return tree.map(([value, opcode, rank, parent]) => ({ value: this.ref(value, count), opcode, rank, parent }))
  }

  private ref(value: StoredValue, count: number): ValueRef {
    if (typeof value === 'string') return { id: 0, text: value }
    return { id: value, text: this.after(count).label(value) ?? UNKNOWN }
  }
}

/** For a local that does not exist at that point. */
const UNKNOWN = '(erased)'
