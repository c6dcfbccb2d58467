/** What the changed `!12` and `#3` of a diff hold, as a small diff of its own with a line for each. */
import type { Code, Diff } from '../../shared/model/code'

export interface Contents extends Pick<Diff, 'before' | 'after' | 'beforeMarks' | 'afterMarks'> {
  /** Its lines that belong under each line of the diff's `after`. */
  under: Map<number, number[]>
}

/** Characters kept on each side of a stretch that is cut out. */
const CONTEXT = 22
const WORD = /[!#]?[-\w.]+/g
const REFERENCE = /^[!#]\d/

export function contentsOf({ contents }: Diff): Contents {
  const under = new Map<number, number[]>()
  contents.forEach(({ line }, index) => under.set(line, [...(under.get(line) ?? []), index]))
  const [before, beforeMarks] = contrasted(contents.map(({ before, after }) => [before, after]))
  const [after, afterMarks] = contrasted(contents.map(({ before, after }) => [after, before]))
  return { before, after, beforeMarks, afterMarks, under }
}

const shortened = (text: string): string =>
  text.length > 2 * CONTEXT + 8 ? `${text.slice(0, CONTEXT)} … ${text.slice(-CONTEXT)}` : text

/** The first text of each pair as a line. Words that the second lacks are marked, and long stretches without one cut. */
function contrasted(pairs: [string, string][]): [Code, Int32Array] {
  const marks: number[] = []
  let text = ''
  for (const [line, other] of pairs) {
    const known = new Set(other.match(WORD))
    let done = 0
    for (const { index, 0: word } of line.matchAll(WORD)) {
      if (known.has(word) || REFERENCE.test(word)) continue
      text += shortened(line.slice(done, index))
      marks.push(text.length, text.length + word.length)
      text += word
      done = index + word.length
    }
    text += `${shortened(line.slice(done))}\n`
  }
  return [{ text, tokens: new Int32Array(), lineIds: new Int32Array() }, Int32Array.from(marks)]
}
