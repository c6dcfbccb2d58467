import type { Extension } from '@codemirror/state'
import { hoverTooltip, tooltips, type EditorView, type Tooltip } from '@codemirror/view'
import { mount, unmount } from 'svelte'
import type { Description } from '../../shared/api/reading'
import { TokenKind } from '../../shared/code'
import { selection } from '../state/selection.svelte'
import { shown } from './decorations'
import Hover from './Hover.svelte'
import { meaningOf } from './meanings'
import { tokensIn, type Token } from './tokens'

async function describe({ state }: EditorView, { start, end, kind, target }: Token): Promise<Description | null> {
  const text = state.sliceDoc(start, end)
  const subject = target ?? (kind === TokenKind.Type ? text : null)
  // Where the engine cannot tell, as for machine IR, there is no hover.
  if (subject !== null) return window.irscope.describe({ at: selection.scope, target: subject }).catch(() => null)
  const meaning = meaningOf(text, state.sliceDoc(state.doc.lineAt(start).from, start))
  const isWord = [TokenKind.Keyword, TokenKind.Opcode, TokenKind.Attribute, TokenKind.Number].includes(kind)
  return meaning && isWord ? { text, facts: [{ label: 'Means', value: meaning }], layout: null, expansions: [] } : null
}

async function tooltipAt(view: EditorView, position: number, side: number): Promise<Tooltip | null> {
  const from = side < 0 ? position - 1 : position
  const token = tokensIn(view.state.facet(shown).code, from, from + 1).at(0)
  const description = token && (await describe(view, token))
  if (!description) return null
  return {
    pos: token.start,
    end: token.end,
    create() {
      const dom = document.createElement('div')
      const hover = mount(Hover, { target: dom, props: description })
      return { dom, destroy: () => void unmount(hover) }
    },
  }
}

export const hover: Extension = [
  hoverTooltip(tooltipAt, { hideOnChange: true }),
  tooltips({ position: 'absolute', tooltipSpace: (view) => view.scrollDOM.getBoundingClientRect() }),
]
