/** Draws our tokens, the selection and a problem on CodeMirror's text. Only the lines in view are decorated. */
import { Facet, type EditorState, type Range } from '@codemirror/state'
import { Decoration, EditorView, WidgetType, type DecorationSet } from '@codemirror/view'
import type { Target } from '../../shared/api'
import type { Code } from '../../shared/code'
import type { Problem } from '../../shared/timeline'
import { classOf, hintOf, tokensIn } from './tokens'

export interface Shown {
  code: Code
  /** The number of the first line. */
  firstLine: number
  target: Target | null
  problem: Problem | null
}

export const shown = Facet.define<Shown, Shown>({ combine: ([value]) => value })

/** The instruction or block on the line of a position, or 0. */
export const idOfLine = (state: EditorState, position: number): number =>
  state.facet(shown).code.lineIds[state.doc.lineAt(position).number - 1] ?? 0

const selectedLine = Decoration.line({ class: 'selected-line' })

const tokenDecorations = EditorView.decorations.compute([shown, 'doc'], (state) => (view): DecorationSet => {
  const { code, target } = state.facet(shown)
  const ranges: Range<Decoration>[] = []
  for (const token of view.visibleRanges.flatMap(({ from, to }) => tokensIn(code, from, to))) {
    const hint = hintOf(token)
    const mark = Decoration.mark({ class: classOf(token, target), attributes: hint ? { title: hint } : undefined })
    if (token.end > token.start) ranges.push(mark.range(token.start, token.end))
  }
  const line = typeof target === 'number' ? code.lineIds.indexOf(target) : -1
  if (line >= 0) ranges.push(selectedLine.range(state.doc.line(line + 1).from))
  return Decoration.set(ranges, true)
})

class ProblemNote extends WidgetType {
  constructor(readonly problem: Problem) {
    super()
  }

  override eq(other: ProblemNote): boolean {
    return other.problem === this.problem
  }

  toDOM(): HTMLElement {
    const note = document.createElement('div')
    note.className = `problem-note ${this.problem.severity}`
    note.textContent = `${this.problem.severity}: ${this.problem.message}`
    return note
  }
}

function markProblem(state: EditorState): DecorationSet {
  const { problem, firstLine } = state.facet(shown)
  const number = problem ? problem.line - firstLine + 1 : 0
  if (!problem || number < 1 || number > state.doc.lines) return Decoration.none
  const line = state.doc.line(number)
  const ranges = [Decoration.line({ class: `problem-line ${problem.severity}` }).range(line.from)]
  const column = line.from + problem.column - 1
  if (column < line.to) ranges.push(Decoration.mark({ class: 'problem-column' }).range(column, column + 1))
  ranges.push(Decoration.widget({ widget: new ProblemNote(problem), block: true, side: 1 }).range(line.to))
  return Decoration.set(ranges, true)
}

export const decorations = [tokenDecorations, EditorView.decorations.compute([shown, 'doc'], markProblem)]
