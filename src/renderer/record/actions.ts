import type { RealPipeline } from '../../shared/recording'
import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'
import { pipeline } from '../state/pipeline.svelte'
import { selection } from '../state/selection.svelte'
import { showStep } from '../timeline/actions'
import { mayRerun } from './fetching.svelte'
import { recorded } from './recorded.svelte'

export function showCrash(): void {
  if (!recorded.crash) return
  showStep(recorded.crash.at.step, recorded.crash.at.function)
  panes.view = 'Code'
  panes.showDock('Debugger')
}

/** With null, the built-in passes. */
export const recordPipeline = (choice: { tool: string; pipeline: RealPipeline } | null): Promise<void> =>
  messages.attempt(() => window.irscope.recordPipeline(choice))

/** Machine IR is no module, and a log cannot be asked for one that it did not print. */
export function hasModule(): boolean {
  const step = pipeline.current
  return step !== undefined && step.scope !== 'machine' && (recorded.facts !== null || step.form === 'module')
}

export const saveModule = (): Promise<void> =>
  handOutModule(async (step) => {
    const path = await window.irscope.saveModule(step)
    if (path !== null) messages.say(`Saved the module after step ${step} to ${path}`)
  })

export const copyModule = (): Promise<void> =>
  handOutModule(async (step) => {
    await window.irscope.copyModule(step)
    messages.say(`Copied the module after step ${step}.`)
  })

function handOutModule(give: (step: number) => Promise<void>): Promise<void> {
  return messages.attempt(async () => {
    const step = selection.position?.step ?? 0
    if (step === 0 || (await mayRerun())) await give(step)
  })
}
