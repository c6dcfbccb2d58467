import type { RealPipeline } from '../../shared/model/recording'
import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'
import { pipeline } from '../state/pipeline.svelte'
import { questions } from '../state/question.svelte'
import { selection } from '../state/selection.svelte'
import { status } from '../state/status.svelte'
import { atStake } from '../workbench/place.svelte'
import { recorded } from './recorded.svelte'

export function showCrash(): void {
  const { crash } = recorded
  if (crash && crash.function !== null) selection.go({ function: crash.function, step: crash.step, rewrite: null })
  panes.view = 'Code'
  panes.showDock('Debugger')
}

/** With null, the built-in passes. */
export const recordPipeline = (choice: { tool: string; pipeline: RealPipeline } | null): Promise<void> =>
  messages.attempt(async () => {
    const lost = status.document && atStake(status.document)
    const question = {
      title: `Drop ${lost}?`,
      text: 'The new timeline takes the place of this one.',
      action: 'Drop and run',
    }
    if (!lost || (await questions.ask(question))) await window.irscope.recordPipeline(choice)
  })

/** Machine IR is no module, and a log cannot be asked for one that it did not print. */
export function hasModule(): boolean {
  const step = pipeline.current
  return step !== undefined && step.scope !== 'machine' && (recorded.facts !== null || step.form === 'module')
}

export const saveModule = (): Promise<void> =>
  messages.attempt(async () => {
    const step = selection.position?.step ?? 0
    const path = await window.irscope.saveModule(step)
    if (path !== null) messages.say(`Saved the module at step ${step} to ${path}`)
  })

export const copyModule = (): Promise<void> =>
  messages.attempt(async () => {
    const step = selection.position?.step ?? 0
    await window.irscope.copyModule(step)
    messages.say(`Copied the module at step ${step}.`)
  })
