import type { Position, Target } from '../../shared/api'
import type { FoundSymbol } from '../../shared/api/reading'
import { clip } from '../../shared/display/fit-text'
import { spell } from '../../shared/display/names'
import { messages } from '../state/messages.svelte'
import { openFunction } from '../state/navigation'
import { panes } from '../state/panes.svelte'
import { selection } from '../state/selection.svelte'
import { finding } from './finding.svelte'

/** The selected target. A local that was picked in the module's text is looked up in its function. */
async function subject(): Promise<{ at: Position; target: Target }> {
  const { scope, target, text } = selection
  if (target !== null) return { at: scope, target }
  const picked = text && finding.pickedLocal
  const found = picked && (await window.irscope.locate(picked))
  if (!picked || !found?.localId) throw new Error('Click a name first.')
  return { at: { function: found.function, step: picked.step, rewrite: null }, target: found.localId }
}

async function showDefinition(at: Position, name: string): Promise<void> {
  const found = await window.irscope.definition({ at, name })
  if (!found) return messages.say(`${clip(name, 100)} is not defined in this module at this step.`)
  if ('function' in found) return openFunction(found.function, name)
  panes.view = 'Code'
  selection.showText(found, name)
}

export const goToDefinition = (): Promise<void> =>
  messages.attempt(async () => {
    const { at, target } = await subject()
    if (typeof target === 'string') return showDefinition(at, target)
    panes.view = 'Code'
    selection.go(at, target, target)
  })

export const findUses = (): Promise<void> =>
  messages.attempt(async () => {
    const { at, target } = await subject()
    finding.request = { at, usesOf: target }
    panes.showDock('Find')
  })

export function goToSymbol({ kind, name }: FoundSymbol): void {
  if (kind === 'function') openFunction(name, null)
  // Symbols are those of the input, and a pass may have removed this one since.
  else
    void messages.attempt(() =>
      showDefinition({ ...selection.scope, step: 0 }, spell(kind === 'type' ? '%' : '@', name)),
    )
}
