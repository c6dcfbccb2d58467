/** Finds home folders in text, of this machine or any other, and writes them as `~`. */
import { spell } from '../../shared/display/names'
import { TOKEN_SIZE, type Code, type Diff } from '../../shared/model/code'

const { raw } = String

/** IR spells a backslash `\\` or `\5C`. */
const BACKSLASH = raw`(?:\\5C|\\{1,4})`
const SLASH = raw`(?:/{1,3}|${BACKSLASH})`
/** IR spells the bytes of other scripts as `\C3\A9`. */
const WORD = raw`(?:[^\s/\\"'\x60<>:;,()[\]|=]|\\[89A-F][\dA-F]|'(?=\w)){1,255}`
/** What a home folder may be mounted under, such as `/var` or `/mnt/c`. */
const MOUNT = raw`(?:(?<![\w./~-])(?:/[\w.-]{1,40}){1,4})?`
/** Where an absolute path can start: not within another, but after a flag such as `-I` or an escape such as `\0A`. */
const START = raw`(?<=^|[^\w.~-]|\.\.|(?:^|[\s"'=,])-[a-z]{1,12}|\\[\dA-F]{2})`
const END = raw`(?![\w-]|\.\w)`
const USERS = '(?:Users|Documents and Settings)'

const ANY_MACHINE = [
  // Only on Windows is a name likely to hold spaces.
  raw`(?<![a-z]{2})[A-Z]:${SLASH}${USERS}${SLASH}${WORD}(?:(?: ${WORD}){1,3}(?=${BACKSLASH}|["']|$)| ${WORD}(?=/))?`,
  raw`${MOUNT}/[A-Z]/${USERS}/${WORD}(?: ${WORD}(?=/))?`,
  raw`${MOUNT}${SLASH}(?:home[s\d]{0,3}|Users)${SLASH}${WORD}`,
  raw`${START}(?:/var)?/root${END}`,
]

const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

export class HomePaths {
  /** Those met so far, as they were written. */
  readonly found = new Set<string>()
  private readonly pattern: RegExp

  /** `home` is this user's, which may lie anywhere. With `keeps`, folders are only noted. */
  constructor(
    home: string,
    private readonly keeps: boolean,
  ) {
    const folder = home.replace(/[/\\]+$/, '')
    const spellings = folder.length > 2 ? [folder, spell('@', folder).slice(2, -1)] : []
    const own = spellings.map((spelling) => START + literally(spelling) + END)
    this.pattern = new RegExp([...own, ...ANY_MACHINE].join('|'), 'gi')
  }

  inText(text: string): string {
    return this.replace(text, () => {})
  }

  /** With an `x` for each byte of a folder's name in place of `~`, so that a string constant of IR keeps its type. */
  masked(text: string): string {
    const mask = (piece: string): string => (piece === '\\5C' ? piece : 'x')
    return text.replace(this.pattern, (folder) => folder.replace(/\\5C|\\[89A-F][\dA-F]|[^/\\]/g, mask))
  }

  /** Whatever is made from it, however that is cut or wrapped, holds no part of a home folder. */
  inDiff(diff: Diff): Diff {
    const [before, beforeMarks] = this.inCode(diff.before, diff.beforeMarks)
    const [after, afterMarks] = this.inCode(diff.after, diff.afterMarks)
    const contents = diff.contents.map(({ line, before, after }) => {
      return { line, before: this.inText(before), after: this.inText(after) }
    })
    return { ...diff, before, after, beforeMarks, afterMarks, contents }
  }

  private inCode(code: Code, marks: Int32Array): [Code, Int32Array] {
    const cuts: Cut[] = []
    const text = this.replace(code.text, (cut) => cuts.push(cut))
    if (cuts.length === 0) return [code, marks]
    return [{ ...code, text, tokens: shifted(code.tokens, TOKEN_SIZE, cuts) }, shifted(marks, 2, cuts)]
  }

  private replace(text: string, onCut: (cut: Cut) => void): string {
    if (!text.includes('/') && !text.includes('\\')) return text
    return text.replace(this.pattern, (folder, start: number) => {
      this.found.add(folder)
      if (this.keeps) return folder
      onCut({ start, end: start + folder.length })
      return '~'
    })
  }
}

interface Cut {
  start: number
  end: number
}

/** Sorted spans of `size` numbers that begin with start and end, once each cut has shrunk to one character. */
function shifted(spans: Int32Array, size: number, cuts: Cut[]): Int32Array {
  let [next, removed] = [0, 0]
  return spans.map((offset, index) => {
    if (index % size > 1) return offset
    for (; next < cuts.length && cuts[next].end <= offset; next++) removed += cuts[next].end - cuts[next].start - 1
    return Math.min(offset, cuts.at(next)?.start ?? offset) - removed
  })
}
