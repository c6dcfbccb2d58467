import type { Extension } from '@codemirror/state'
import { hoverTooltip, tooltips, type EditorView, type Tooltip } from '@codemirror/view'
import { mount, unmount } from 'svelte'
import { selection } from '../state/selection.svelte'
import { shown } from './decorations'
import { describeToken, type LookUp } from './describe'
import Hover from './Hover.svelte'
import { tokensIn } from '../../shared/display/tokens'

async function tooltipAt(view: EditorView, position: number, side: number): Promise<Tooltip | null> {
  const from = side < 0 ? position - 1 : position
  const { code, at = selection.scope } = view.state.facet(shown)
  const lookUp: LookUp = (target) => window.irscope.describe({ at, target })
  const token = tokensIn(code, from, from + 1).at(0)
  const description = token && (await describeToken(code, token, lookUp))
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
