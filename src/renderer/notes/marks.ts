import { clip } from '../../shared/display/fit-text'
import type { Annotator } from '../code/annotators'
import { notes } from './notes.svelte'

export const markNotes: Annotator = (shown) => () => {
  const own = notes.onLocals(shown()?.function ?? '')
  const labels = own.map(({ local, text, label }) => {
    const shownText = `⚑ ${clip(text.replace(/\s+/g, ' '), 120)}`
    return [local ?? 0, { text: shownText, title: text || label, class: 'bookmark' }] as const
  })
  if (labels.length === 0) return {}
  const flags = labels.map(([id, label]) => [id, { ...label, text: '⚑' }] as const)
  return { gutter: { width: 2, cells: new Map(flags) }, notes: new Map(labels.filter((_, index) => own[index].text)) }
}
