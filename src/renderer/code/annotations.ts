/** Draws the annotations of other features: gutters, notes after lines, and marked lines. */
import { Facet, type Extension, type Range } from '@codemirror/state'
import { Decoration, EditorView, gutter, GutterMarker, WidgetType, type DecorationSet } from '@codemirror/view'
import { idOfLine, shown } from './decorations'

export interface Label {
  text: string
  title?: string
  /** Style it with `:global`. */
  class?: string
}

/** A map will do. The key is the id of the instruction or block on a line. */
interface ById<Value> {
  get(id: number): Value | undefined
}

export interface Annotations {
  /** `width` is in characters. */
  gutter?: { width: number; cells: ById<Label>; onclick?: (id: number) => void }
  /** Drawn after the line's text. */
  notes?: ById<Label>
  lineClasses?: ById<string>
  /** The line that execution is at. It is marked, and brought into view when it changes. */
  current?: number | null
}

export const annotations = Facet.define<Annotations[], Annotations[]>({ combine: ([value]) => value ?? [] })

function draw(label: Label, kind: string): HTMLElement {
  const span = document.createElement('span')
  span.className = `${kind} ${label.class ?? ''}`
  span.textContent = label.text
  if (label.title) span.title = label.title
  return span
}

const isSame = (a: Label, b: Label): boolean => a.text === b.text && a.title === b.title && a.class === b.class

class Cell extends GutterMarker {
  constructor(
    readonly label: Label,
    readonly width: number,
  ) {
    super()
  }

  override eq(other: Cell): boolean {
    return this.width === other.width && isSame(this.label, other.label)
  }

  override toDOM(): HTMLElement {
    const cell = draw(this.label, 'gutter-cell')
    cell.style.width = `${this.width}ch`
    return cell
  }
}

class Note extends WidgetType {
  constructor(readonly label: Label) {
    super()
  }

  override eq(other: Note): boolean {
    return isSame(this.label, other.label)
  }

  toDOM(): HTMLElement {
    return draw(this.label, 'line-note')
  }
}

/** Without cells it takes no room. */
function gutterOf(index: number): Extension {
  return gutter({
    lineMarker({ state }, line) {
      const own = state.facet(annotations)[index]?.gutter
      return own ? new Cell(own.cells.get(idOfLine(state, line.from)) ?? { text: '' }, own.width) : null
    },
    lineMarkerChange: ({ state, startState }) =>
      state.facet(annotations) !== startState.facet(annotations) || state.facet(shown) !== startState.facet(shown),
    domEventHandlers: {
      click({ state }, line) {
        const id = idOfLine(state, line.from)
        if (id) state.facet(annotations)[index]?.gutter?.onclick?.(id)
        return true
      },
    },
  })
}

const onLines = EditorView.decorations.compute([annotations, shown, 'doc'], (state) => (view): DecorationSet => {
  const ranges: Range<Decoration>[] = []
  const lineAt = (position: number): number => state.doc.lineAt(position).number
  for (let number = lineAt(view.viewport.from); number <= lineAt(view.viewport.to); number++) {
    const { from, to } = state.doc.line(number)
    const id = idOfLine(state, from)
    // An invoke or a switch takes several lines.
    const isLast = state.facet(shown).code.lineIds[number] !== id
    for (const { notes, lineClasses, current } of id ? state.facet(annotations) : []) {
      const note = isLast ? notes?.get(id) : undefined
      const style = id === current ? 'current-line' : lineClasses?.get(id)
      if (note) ranges.push(Decoration.widget({ widget: new Note(note), side: 1 }).range(to))
      if (style) ranges.push(Decoration.line({ class: style }).range(from))
    }
  }
  return Decoration.set(ranges, true)
})

export const drawAnnotations = (count: number): Extension => [
  Array.from({ length: count }, (_, at) => gutterOf(at)),
  onLines,
]
