import type { ChangeCounts, ChangeKind } from '../../shared/model/changes'
import { RowKind, type Code, type Diff } from '../../shared/model/code'
import { Lines } from './lines'
import { NO_CODE, DiffRows } from './rows'

/** One instruction, block, signature, or line outside functions. Its text is on one line. */
export interface Change {
  kind: ChangeKind
  before: string | null
  after: string | null
}

/** Two texts compared. Listing the changes is cheaper than laying them out. */
export interface Comparison {
  changes(): Change[]
  notices(): string[]
  diff(): Diff
  /** What the local that was spelled `%x` before is called after, or null if it is gone. */
  renamed?(name: string): string | null
  /** Where a function is on one side only. */
  wholeKind?: 'added' | 'removed'
  /** Where a side is not known, so that no changes does not mean no difference. */
  isUnknown?: boolean
}

export function countChanges(changes: readonly { kind: ChangeKind }[]): ChangeCounts {
  const counts = { added: 0, removed: 0, changed: 0, moved: 0 }
  for (const { kind } of changes) counts[kind]++
  return counts
}

/** For where a side is not known. What is known shows on both sides, with the reason. */
export function nothingCompared(reason: string | null, known: { code: Code } | null = null): Comparison {
  const notices = reason === null ? [] : [reason]
  return {
    isUnknown: true,
    changes: () => [],
    notices: () => notices,
    diff() {
      const lines = new Lines(known?.code ?? NO_CODE)
      const rows = new DiffRows(lines, lines)
      for (let line = 0; line < lines.count; line++) rows.add(line, line, RowKind.Same)
      return rows.finish({ counts: countChanges([]), pairing: 'text', notices })
    },
  }
}
