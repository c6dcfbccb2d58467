/** Two versions of a function, compared in the best way that they allow. */
import type { DiffOptions } from '../../shared/api/changes'
import type { Meanings } from './comparer'
import { countChanges, type Change, type Comparison } from './comparison'
import { Delta } from './delta'
import { Lines } from './lines'
import { match, type Clues } from './match'
import { Outline } from './outline'
import { pairByIds } from './pairing'
import { NO_CODE, ROW_KINDS, DiffRows } from './rows'
import { compareText } from './text'
import { isLlvmIr, type Version } from './version'

export interface Operand extends Version, Clues {
  /** Whether its ids were worked out by matching. */
  inferred?: boolean
}

export interface Terms {
  /** Whether an id means the same on both sides. If not, they are matched by structure. */
  shareIds: boolean
  meanings: Meanings
  options: DiffOptions
  /** What the reader should know of the versions themselves. */
  notices?: string[]
}

const NOT_IR = 'This is not a whole function of LLVM IR, so it is compared line by line as text.'

/** A side is null where the function has no body. */
export function compareFunctions(before: Operand | null, after: Operand | null, terms: Terms): Comparison {
  if (!before || !after) return wholeFunction(before, after)
  if (terms.options.text) return compareText(before.code, after.code)
  if (!isLlvmIr(before) || !isLlvmIr(after)) return compareText(before.code, after.code, [NOT_IR])
  return deltaOf(before, after, terms)
}

export function deltaOf(before: Operand, after: Operand, { shareIds, meanings, options, notices }: Terms): Delta {
  const pairing = shareIds ? pairByIds(Outline.of(before), Outline.of(after)) : match(before, after)
  const isInferred = shareIds ? Boolean(after.inferred) : !(before.addresses && after.addresses)
  return new Delta(pairing, isInferred, meanings, options, notices)
}

/** A function that comes or goes is one change. */
function wholeFunction(before: Version | null, after: Version | null): Comparison {
  const kind = after ? 'added' : 'removed'
  const signature = (version: Version | null): string | null => version && Outline.of(version).text(0)
  const changes: Change[] = before === after ? [] : [{ kind, before: signature(before), after: signature(after) }]
  return {
    wholeKind: kind,
    changes: () => changes,
    notices: () => [],
    diff() {
      const [olds, news] = [before, after].map((version) => new Lines(version?.code ?? NO_CODE))
      const rows = new DiffRows(olds, news)
      for (let line = 0; line < olds.count + news.count; line++) {
        rows.add(after ? -1 : line, after ? line : -1, ROW_KINDS[kind])
      }
      return rows.finish({ counts: countChanges(changes), pairing: 'exact', notices: [] })
    },
  }
}
