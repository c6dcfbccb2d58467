import type { Match } from '../../shared/api/reading'
import { lineOf, lineStarts, tokensIn } from '../../shared/display/tokens'
import type { Code } from '../../shared/model/code'

const CONTEXT = 70

/** Each place that names a local, but for its definition and the comments that list predecessors. */
export function localUses(code: Code, id: number): (Match & { lineId: number })[] {
  const { text, lineIds } = code
  const starts = lineStarts(text)
  const tokens = tokensIn(code, 0, text.length).filter(({ target }) => target === id)
  const definingLine = lineOf(code, id)
  const definition = tokens.find(({ start }) => start >= starts[definingLine] && start < starts[definingLine + 1])
  let line = 0
  return tokens.flatMap((token) => {
    const { start, end } = token
    while (starts[line + 1] <= start) line++
    const before = text.slice(starts[line], start).trimStart()
    if (token === definition || before.includes('; preds = ')) return []
    return {
      line: line + 1,
      lineId: lineIds[line] || (lineIds.slice(0, line).findLast(Boolean) ?? 0),
      function: null,
      before: before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before,
      text: text.slice(start, end),
      after: text.slice(end, Math.min(end + 3 * CONTEXT, starts[line + 1] - 1)),
    }
  })
}
