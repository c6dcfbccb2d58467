import { clip } from '../../shared/display/fit-text'
import { grouped } from '../../shared/display/format'
import type { RunView } from '../../shared/model/run'

const LONGEST_NOTE = 60

/** By id: the value of each local, and how often each block has been entered. */
export function notesOf({ values, edges }: RunView): Map<number, string> {
  const hits = new Map<number, number>()
  for (const { to, count } of edges) hits.set(to, (hits.get(to) ?? 0) + count)
  return new Map([
    ...Array.from(hits, ([block, count]) => [block, `×${grouped(count)}`] as const),
    ...values.map(({ id, text }) => [id, clip(text.startsWith('→') ? text : `= ${text}`, LONGEST_NOTE)] as const),
  ])
}

export function graphNotes(view: RunView): { notes: Map<number, string>; path: Set<string> } {
  const notes = notesOf(view)
  if (view.frame) notes.set(view.frame.id, '◀ next')
  return { notes, path: new Set(view.edges.map(({ from, to }) => `${from}>${to}`)) }
}
