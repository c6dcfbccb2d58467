import type { Body } from './body'
import type { Global } from './global'
import type { Value } from './value'

/** An expression's nodes in pre-order, so the root is first. `parent` indexes the list, and is null for the root. */
export type RankedTree = { value: Value; isLeaf: boolean; rank: number; parent: number | null }[]

/** Why the edits that follow are made. */
export interface RewriteNote {
  rule: string
  /** What the rule was tried on, or 0. */
  subject: Value
  /** Why it applies here, in plain words. */
  reason: string
  bindings?: Readonly<Record<string, Value>>
  tree?: RankedTree
}

/** What is known only once a rewrite's edits are made. */
export interface RewriteOutcome {
  tree?: RankedTree
  copies?: { from: Global; pairs: { copy: Value; original: Value }[] }
}

/** Hears every edit to one function. A rewrite lasts until the next begins, or the pass ends. */
export interface Journal {
  /** Called before the rewrite's first edit. */
  begin(body: Body, note: RewriteNote): void
  explain(outcome: RewriteOutcome): void
  /** An instruction or block was created or moved, and now sits in its new place. */
  placed(local: Value): void
  /** An instruction's text, or a local's name or type, changed. */
  changed(local: Value): void
  /** Every use of a local, debug uses included, is about to become a use of `replacement`. */
  replaced(local: Value, replacement: Value): void
  /** An instruction or an empty block is about to be erased. */
  erased(local: Value): void
}
