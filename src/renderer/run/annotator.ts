/** The breakpoint gutter, the values beside the code, and the line that runs next. */
import type { Label } from '../code/annotations'
import type { Annotator } from '../code/annotators'
import { toggleBreakpoint } from './commands'
import './marks.css'
import { notesOf } from './notes'
import { points } from './points.svelte'
import { run } from './run.svelte'
import { viewOf } from './session.svelte'

export const runMarks: Annotator = (shown) => {
  const asked = viewOf(shown)

  return () => {
    const at = shown()
    const view = asked.argument?.at.function === at?.function ? asked.value : null
    const current = view?.frame?.id ?? null
    const breakpoints = new Map(
      points.breakpoints.filter((each) => each.function === at?.function).map((each) => [each.id, each]),
    )
    const cell = (id: number): Label | undefined => {
      const condition = breakpoints.get(id)?.condition
      if (condition === undefined)
        return id
          ? { text: id === current ? '▶' : '', title: 'Click to break here in a run', class: 'run-gutter' }
          : undefined
      return {
        text: condition ? '◆' : '●',
        title: `Breakpoint${condition && ` if ${condition}`}`,
        class: 'run-gutter set',
      }
    }
    const gutter = { width: 2, cells: { get: cell }, onclick: (id: number) => at && toggleBreakpoint(at, id) }
    if (!view) return { gutter }
    const flawed = new Set(view.values.filter(({ flaw }) => flaw).map(({ id }) => id))
    const notes = new Map(
      Array.from(notesOf(view), ([id, text]): [number, Label] => [
        id,
        { text, class: flawed.has(id) ? 'run-value flawed' : 'run-value' },
      ]),
    )
    const { outcome, depth } = run.state ?? {}
    if (current && outcome && outcome.status === null && view.frame?.depth === depth) {
      notes.set(current, { text: outcome.message.split(':')[0], title: outcome.message, class: 'run-value flawed' })
    }
    return { gutter, notes, current }
  }
}
