/** A read-only CodeMirror view of a `Code`. */
import { standardKeymap } from '@codemirror/commands'
import { openSearchPanel, search, searchKeymap } from '@codemirror/search'
import { Compartment, EditorState } from '@codemirror/state'
import { EditorView, keymap, lineNumbers } from '@codemirror/view'
import type { Target } from '../../shared/api'
import type { Code } from '../../shared/code'
import { anchorLine } from './anchor'
import { annotations, drawAnnotations, type Annotations } from './annotations'
import { decorations, shown, type Shown } from './decorations'
import { targetAt } from './tokens'

/** "Go to line" would count from the top of a page, and the rest of the search keys are for editing. */
const FIND_KEYS = searchKeymap.filter(({ key }) => key === 'F3' || key === 'Mod-g' || key === 'Escape')

export class Editor {
  readonly #view: EditorView
  readonly #content = new Compartment()
  readonly #annotations = new Compartment()

  constructor(parent: HTMLElement, first: Shown, gutters: number, onselect: (target: Target | null) => void) {
    const selectAt = (position: number): boolean => {
      const { state } = this.#view
      onselect(targetAt(state.facet(shown).code, position, state.doc.lineAt(position).number - 1))
      return true
    }
    const extensions = [
      this.#content.of(shown.of(first)),
      EditorState.readOnly.of(true),
      // The offsets of tokens count a carriage return as a character.
      EditorState.lineSeparator.of('\n'),
      EditorView.contentAttributes.of({ 'aria-label': 'IR' }),
      this.#annotations.of([]),
      drawAnnotations(gutters),
      lineNumbers({ formatNumber: (line, state) => String(line + state.facet(shown).firstLine - 1) }),
      decorations,
      EditorState.phrases.of({ Find: 'Find in this function or page' }),
      search({ top: true, literal: true, scrollToMatch: (range) => EditorView.scrollIntoView(range, { yMargin: 60 }) }),
      keymap.of([
        { key: 'Enter', run: ({ state }) => selectAt(state.selection.main.head) },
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
          selectAt(onText && hit.assoc < 0 ? Math.max(line.from, hit.pos - 1) : onText ? hit.pos : line.to)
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
    this.#view.dispatch({ changes: { from: 0, to: state.doc.length, insert: next.code.text }, effects })
    const position = this.#view.state.doc.line((anchor?.line ?? 0) + 1).from
    const scroll = EditorView.scrollIntoView(position, { y: 'start', yMargin: anchor?.y ?? 100 })
    this.#view.dispatch({ selection: { anchor: position }, effects: scroll })
  }

  annotate(all: Annotations[]): void {
    this.#view.dispatch({ effects: this.#annotations.reconfigure(annotations.of(all)) })
  }

  /** Centres a line, counted from 0, unless it is in view. */
  reveal(line: number, column = 0): void {
    const { doc } = this.#view.state
    if (line < 0 || line >= doc.lines) return
    const [first, last] = this.#linesInView()
    const { from, to } = doc.line(line + 1)
    const y = line > first && line < last - 1 ? 'nearest' : 'center'
    this.#view.dispatch({ effects: EditorView.scrollIntoView(Math.min(from + column, to), { y, xMargin: 80 }) })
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
