/** Draws our tokens, the selection and a problem on CodeMirror's text. Only the lines in view are decorated. */
import { Facet, type EditorState, type Range } from '@codemirror/state'
import { Decoration, EditorView, WidgetType, type DecorationSet } from '@codemirror/view'
import type { Position, Target } from '../../shared/api'
import { isMangled, nameIn } from '../../shared/display/names'
import { TokenKind, type Code } from '../../shared/model/code'
import type { Problem } from '../../shared/model/timeline'
import { briefly, readable } from '../state/names.svelte'
import { classOf, hintOf, tokensIn, type Token } from '../../shared/display/tokens'

export interface Shown {
  code: Code
  /** Where its names are looked up, if not in the selection's scope. */
  at?: Position
  /** The number of the first line. */
  firstLine: number
  target: Target | null
  problem: Problem | null
  /** Only has to differ when names may read differently. */
  namesVersion: number
}

export const shown = Facet.define<Shown, Shown>({ combine: ([value]) => value })

/** The instruction or block on the line of a position, or 0. */
export const idOfLine = (state: EditorState, position: number): number =>
  state.facet(shown).code.lineIds[state.doc.lineAt(position).number - 1] ?? 0

const selectedLine = Decoration.line({ class: 'selected-line' })
const debugLine = Decoration.line({ class: 'debug-line' })
const DEBUG_LINE = /^\s+(?:#dbg_|(?:tail )?call void @llvm\.dbg\.)/

class Demangled extends WidgetType {
  constructor(
    readonly text: string,
    readonly style: string,
  ) {
    super()
  }

  override eq(other: Demangled): boolean {
    return other.text === this.text && other.style === this.style
  }

  override ignoreEvent(): boolean {
    return false
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), { className: this.style, textContent: this.text })
  }
}

/** The raw name shows while any of it is selected, which is also how Find marks a match. */
function demangled({ selection }: EditorState, code: Code, { start, end, kind }: Token): string | null {
  const raw = kind === TokenKind.Global ? nameIn(code.text.slice(start, end)) : ''
  const { empty, from, to } = selection.main
  if (!isMangled(raw) || (!empty && from < end && to > start)) return null
  return readable(raw) === raw ? null : `@${briefly(raw)}`
}

const tokenDecorations = EditorView.decorations.of((view): DecorationSet => {
  const { state } = view
  const { code, target } = state.facet(shown)
  const ranges: Range<Decoration>[] = []
  for (const token of view.visibleRanges.flatMap(({ from, to }) => tokensIn(code, from, to))) {
    const hint = hintOf(token)
    const mark = Decoration.mark({ class: classOf(token, target), attributes: hint ? { title: hint } : undefined })
    const name = demangled(state, code, token)
    const widget = name && new Demangled(name, `${classOf(token, target)} t-demangled`)
    if (widget) ranges.push(Decoration.replace({ widget }).range(token.start, token.end))
    else if (token.end > token.start) ranges.push(mark.range(token.start, token.end))
  }
  for (const { from } of view.viewportLineBlocks) {
    if (DEBUG_LINE.test(state.doc.lineAt(from).text)) ranges.push(debugLine.range(from))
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
