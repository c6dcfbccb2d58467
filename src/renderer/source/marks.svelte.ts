/** Marks, in the code, the instructions of the line that the Source pane has chosen. */
import type { Annotator } from '../code/annotators'
import './marks.css'

class SourceMarks {
  /** Null while the pane is hidden. */
  current = $state.raw<{ function: string; ids: number[] } | null>(null)
}

export const sourceMarks = new SourceMarks()

export const markSourceLine: Annotator = (shown) => () => {
  const { current } = sourceMarks
  if (!current || current.function !== shown()?.function) return {}
  return { lineClasses: { get: (id) => (current.ids.includes(id) ? 'from-source-line' : undefined) } }
}
