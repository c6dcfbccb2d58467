/** The breakpoint gutter, the values beside the code, and the line that runs next. */
import type { Position } from '../../shared/api'
import type { Annotations, Label } from '../code/annotations'
import { withBriefNames } from '../state/names.svelte'
import { toggleRunBreakpoint } from './commands'
import './marks.css'
import { notesOf } from './notes'
import { points } from './points.svelte'
import type { Run } from './run.svelte'
import { runs } from './runs.svelte'
import { runViewQuery } from './session.svelte'

const nameAt = (at?: Position | string | null): string | undefined => (typeof at === 'string' ? at : at?.function)

/** `shown` is a position, or the name of a function that is shown as it runs. */
export function runMarks(shown: () => Position | string | null, of = (): Run => runs.current): () => Annotations {
  const asked = runViewQuery(shown, of)

  return () => {
    const at = shown()
    const view = nameAt(asked.argument?.at) === nameAt(at) ? asked.value : null
    const current = view?.frame?.id ?? null
    const breakpoints = new Map(
      points.breakpoints.filter((each) => each.function === nameAt(at)).map((each) => [each.id, each]),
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
    const gutter = { width: 2, cells: { get: cell }, onclick: (id: number) => at && toggleRunBreakpoint(at, id, of()) }
    if (!view) return { gutter }
    const flawed = new Set(view.values.filter(({ flaw }) => flaw).map(({ id }) => id))
    const notes = new Map(
      Array.from(notesOf(view), ([id, text]): [number, Label] => [
        id,
        { text: withBriefNames(text), title: text, class: flawed.has(id) ? 'run-value flawed' : 'run-value' },
      ]),
    )
    const { outcome, depth } = of().state ?? {}
    if (current && outcome && outcome.status === null && view.frame?.depth === depth) {
      notes.set(current, { text: outcome.message.split(':')[0], title: outcome.message, class: 'run-value flawed' })
    }
    return { gutter, notes, current }
  }
}
