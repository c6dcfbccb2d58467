import { RowKind, type Code, type Diff } from '../../shared/model/code'
import type { Marks } from './comparer'
import { Lines } from './lines'
import { align, invert } from './sequences'

export const ROW_KINDS = {
  added: RowKind.Added,
  removed: RowKind.Removed,
  changed: RowKind.Changed,
  moved: RowKind.Moved,
} as const

export const UNKNOWN_NOTICE = 'The text does not tell what its #N and !N hold, so a change within them is unknown.'

const WORD = /[-\w$.%@!#]+|\S/g

/** Gathers the rows and marks of a `Diff`. */
export class DiffRows {
  private readonly rows: number[] = []
  private readonly beforeMarks: number[] = []
  private readonly afterMarks: number[] = []
  private readonly contents: Diff['contents'] = []

  constructor(
    private readonly before: Lines,
    private readonly after: Lines,
  ) {}

  add(old: number, line: number, kind: RowKind): void {
    this.rows.push(old, line, kind)
  }

  markTokens(line: number, { before, after, contrasts }: Marks): void {
    for (const token of before) this.beforeMarks.push(this.before.tokenStart(token), this.before.tokenEnd(token))
    for (const token of after) this.afterMarks.push(this.after.tokenStart(token), this.after.tokenEnd(token))
    for (const contrast of contrasts) this.contents.push({ line, ...contrast })
  }

  /** For text that has no tokens to go by. */
  markWords(old: number, line: number): void {
    const [olds, news] = [this.before.text(old), this.after.text(line)].map((text) => [...text.matchAll(WORD)])
    const pairs = align(
      olds.map(([word]) => word),
      news.map(([word]) => word),
    )
    const mark = (marks: number[], start: number, words: RegExpExecArray[], paired: Int32Array): void => {
      for (const [at, { index, 0: word }] of words.entries()) {
        if (paired[at] < 0) marks.push(start + index, start + index + word.length)
      }
    }
    mark(this.beforeMarks, this.before.start(old), olds, invert(pairs, olds.length))
    mark(this.afterMarks, this.after.start(line), news, pairs)
  }

  finish(rest: Pick<Diff, 'counts' | 'pairing' | 'notices'>): Diff {
    // No two marks overlap, so sorting their starts and ends keeps each pair together.
    const inOrder = (marks: number[]): Int32Array => new Int32Array(marks).sort()
    return {
      before: this.before.code,
      after: this.after.code,
      rows: new Int32Array(this.rows),
      beforeMarks: inOrder(this.beforeMarks),
      afterMarks: inOrder(this.afterMarks),
      contents: this.contents,
      unknown: rest.notices.includes(UNKNOWN_NOTICE),
      ...rest,
    }
  }
}

export const NO_CODE: Code = { text: '', tokens: new Int32Array(), lineIds: new Int32Array() }
