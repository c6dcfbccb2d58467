/** The gutter that names the pass that last touched each line. */
import type { Touch } from '../../shared/model/changes'
import type { Label } from '../code/annotations'
import type { Annotator } from '../code/annotators'
import { query } from '../state/query.svelte'
import { passName } from '../timeline/labels'
import { blame, showChange } from './actions.svelte'
import './gutter.css'
import { describe, SIGNS } from './life'

const WIDTH = 20

function labelOf(touch: Touch, currentStep: number): Label {
  const { step, pass, event, inferred } = touch
  if (pass === 'input') return { text: '  input', title: 'As in the input', class: 'blame' }
  return {
    text: `${SIGNS[event]} ${passName(pass)}`,
    title: `Last ${describe(touch)}, at step ${step}${inferred ? ' (inferred from structure)' : ''}. Click to go there.`,
    class: `blame touched${step === currentStep ? ' now' : ''}${inferred ? ' inferred' : ''}`,
  }
}

export const blameGutter: Annotator = (shown) => {
  const touches = query(
    () => (blame.showsGutter ? shown() : null),
    (at) => window.irscope.touches(at),
  )

  return () => {
    if (!blame.showsGutter) return {}
    const { argument: at, value, error } = touches
    const touchOf = (id: number): Touch | undefined =>
      at?.function === shown()?.function ? value?.distinct[value.indices[value.ids.indexOf(id)]] : undefined
    const get = (id: number): Label | undefined => {
      const touch = touchOf(id)
      if (error && id) return { text: '  unknown', title: error, class: 'blame' }
      return touch && at && labelOf(touch, at.step)
    }
    const onclick = (id: number): void => {
      const touch = touchOf(id)
      if (touch && at) showChange({ function: at.function, step: touch.step, rewrite: null }, id, false)
    }
    return { gutter: { width: WIDTH, cells: { get }, onclick } }
  }
}
