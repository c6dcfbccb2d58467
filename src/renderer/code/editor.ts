/** A read-only CodeMirror view of a `Code`. */
import { standardKeymap } from '@codemirror/commands'
import { openSearchPanel, search, searchKeymap } from '@codemirror/search'
import { Compartment, EditorState } from '@codemirror/state'
import {
  activateHover,
  closeHoverTooltips,
  EditorView,
  hasHoverTooltips,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from '@codemirror/view'
import type { Target } from '../../shared/api'
import { TokenKind, type Code } from '../../shared/model/code'
import { goToDefinition } from '../find/actions'
import { anchorLine } from './anchor'
import { annotations, drawAnnotations, type Annotations } from './annotations'
import { decorations, shown, type Shown } from './decorations'
import { hover } from './hover'
import { targetAt, tokensIn } from '../../shared/display/tokens'

/** "Go to line" would count from the top of a page, and the rest of the search keys are for editing. */
const FIND_KEYS = searchKeymap.filter(({ key }) => key === 'F3' || key === 'Mod-g' || key === 'Escape')

function closeHover(view: EditorView): boolean {
  const isOpen = hasHoverTooltips(view.state)
  view.dispatch({ effects: closeHoverTooltips })
  return isOpen
}

/** What the user clicked, or had the caret on. */
export interface Picked {
  target: Target | null
  lineId: number
  line: number
  /** The spelling of a local, which is all that the module's text knows of it. */
  local: string | undefined
}

export class Editor {
  readonly #view: EditorView
  readonly #content = new Compartment()
  readonly #annotations = new Compartment()
  readonly #wrapping = new Compartment()
  /** Whether the user has moved the caret since anything was last picked or revealed. */
  #caretMoved = false

  constructor(parent: HTMLElement, first: Shown, gutters: number, onpick: (pick: Picked) => void) {
    const pickAt = (position: number): boolean => {
      this.#caretMoved = false
      const { state } = this.#view
      const { code, firstLine } = state.facet(shown)
      const line = state.doc.lineAt(position).number - 1
      const token = tokensIn(code, position, position + 1).at(0)
      const isLocal = token?.kind === TokenKind.Local || token?.kind === TokenKind.Label
      const local = isLocal ? state.sliceDoc(token.start, token.end) : undefined
      onpick({ target: targetAt(code, position, line), lineId: code.lineIds[line], line: firstLine + line, local })
      return true
    }
    /** The command of the window then acts on what was picked. */
    const pickFirst = ({ state }: EditorView): boolean => {
      if (this.#caretMoved) pickAt(state.selection.main.head)
      return false
    }
    const extensions = [
      this.#content.of(shown.of(first)),
      EditorState.readOnly.of(true),
      // The offsets of tokens count a carriage return as a character.
      EditorState.lineSeparator.of('\n'),
      EditorView.contentAttributes.of({ 'aria-label': 'IR', tabindex: '0' }),
      this.#annotations.of([]),
      drawAnnotations(gutters),
      lineNumbers({ formatNumber: (line, state) => String(line + state.facet(shown).firstLine - 1) }),
      decorations,
      hover,
      highlightActiveLine(),
      this.#wrapping.of([]),
      EditorView.updateListener.of(({ transactions }) => {
        this.#caretMoved ||= transactions.some((each) => each.isUserEvent('select'))
      }),
      EditorState.phrases.of({ Find: 'Find here' }),
      search({ top: true, literal: true, scrollToMatch: (range) => EditorView.scrollIntoView(range, { yMargin: 60 }) }),
      keymap.of([
        { key: 'Enter', run: ({ state }) => pickAt(state.selection.main.head) },
        { key: 'F12', run: pickFirst, shift: pickFirst },
        { key: 'k', run: pickFirst, shift: pickFirst },
        { key: 'Escape', run: closeHover },
        ...FIND_KEYS,
        ...standardKeymap,
      ]),
      EditorView.domEventHandlers({
        click(event, view) {
          const hit = view.posAndSideAtCoords(event)
          if (!hit || !view.state.selection.main.empty) return
          // The position is the nearest gap between characters; the one clicked may be to its left.
          const line = view.state.doc.lineAt(hit.pos)
          const onText = !(event.target as Element).classList.contains('cm-line')
          pickAt(onText && hit.assoc < 0 ? Math.max(line.from, hit.pos - 1) : onText ? hit.pos : line.to)
          if (event.ctrlKey || event.metaKey) void goToDefinition()
        },
      }),
    ]
    this.#view = new EditorView({ parent, doc: first.code.text, extensions })
  }

  /** With `follows`, the new code is another version of the old, and what was on screen stays there. */
  show(next: Shown, follows: boolean): void {
    const { state } = this.#view
    const old = state.facet(shown).code
    const effects = this.#content.reconfigure(shown.of(next))
    if (next.code.text === old.text) return this.#view.dispatch({ effects })

    const anchor = follows ? this.#anchor(old, next.code, next.target) : null
    const insert = state.toText(next.code.text)
    const position = insert.line((anchor?.line ?? 0) + 1).from
    const scroll = EditorView.scrollIntoView(position, { y: 'start', yMargin: anchor?.y ?? 100 })
    const changes = { from: 0, to: state.doc.length, insert }
    this.#view.dispatch({ changes, selection: { anchor: position }, effects: [effects, scroll] })
  }

  annotate(all: Annotations[]): void {
    this.#view.dispatch({ effects: this.#annotations.reconfigure(annotations.of(all)) })
  }

  /** Centres a line, counted from 0, unless it is in view and need not `always` be. */
  reveal(line: number, column = 0, always = false): void {
    const { doc } = this.#view.state
    if (line < 0 || line >= doc.lines) return
    const [first, last] = this.#linesInView()
    const { from, to } = doc.line(line + 1)
    const y = !always && line > first && line < last - 1 ? 'nearest' : 'center'
    const anchor = Math.min(from + column, to)
    this.#caretMoved = false
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y, xMargin: 80 }) })
  }

  wrap(wraps: boolean): void {
    this.#view.dispatch({ effects: this.#wrapping.reconfigure(wraps ? EditorView.lineWrapping : []) })
  }

  /** Shows the hover of the first token that is at the caret or after it. */
  explain(): void {
    const { state } = this.#view
    const { head } = state.selection.main
    const token = tokensIn(state.facet(shown).code, head, state.doc.lineAt(head).to).at(0)
    this.#view.focus()
    if (token) activateHover(this.#view, token.start, 1)
  }

  find(): void {
    openSearchPanel(this.#view)
  }

  destroy(): void {
    this.#view.destroy()
  }

  #linesInView(): [number, number] {
    const { scrollTop, clientHeight } = this.#view.scrollDOM
    const lineAt = (height: number): number =>
      this.#view.state.doc.lineAt(this.#view.lineBlockAtHeight(height).from).number - 1
    return [lineAt(scrollTop), lineAt(scrollTop + clientHeight)]
  }

  #anchor(old: Code, next: Code, target: Target | null): { line: number; y: number } | null {
    const view = this.#view
    const inView = this.#linesInView()
    const isSelected = typeof target === 'number'
    if (view.scrollDOM.scrollTop === 0 && !isSelected) return null
    const anchor = anchorLine(old.lineIds, next.lineIds, inView, isSelected ? target : null)
    if (!anchor) return null
    const { top } = view.lineBlockAt(view.state.doc.line(Math.min(anchor.from, inView[1]) + 1).from)
    return { line: anchor.to, y: Math.max(0, top + view.documentPadding.top - view.scrollDOM.scrollTop) }
  }
}
