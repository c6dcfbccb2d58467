import { untrack } from 'svelte'
import type { Position } from '../../shared/api'
import { counted } from '../../shared/display/format'
import { recordPipeline } from '../record/actions'
import { recorded } from '../record/recorded.svelte'
import { messages } from '../state/messages.svelte'
import { pipeline } from '../state/pipeline.svelte'
import { questions } from '../state/question.svelte'
import { selection } from '../state/selection.svelte'
import { stepAtStage } from '../state/stages'
import { status } from '../state/status.svelte'

/** Where a run made the user wait, and the stage that they were looking at. */
let displaced = $state.raw<{ position: Position; stage: number } | null>(null)

export const canRun = (): boolean => status.document?.cannotOptimize === null

export const canRerun = (): boolean => canRun() || Boolean(recorded.facts?.pipeline)

/** A real `opt` may take a file in which the built-in passes find a problem. */
export const canPick = (): boolean => canRerun() || (!recorded.facts && Boolean(status.document?.problemCount))

/** Runs the chosen pipeline, built-in or real, from the input. */
export const rerun = (): Promise<void> =>
  recorded.facts?.pipeline ? recordPipeline(recorded.facts.pipeline) : rerunFrom(0)

/** Asks first if there is one from that stage on. */
export async function mayDropWhatIfs(keep: number): Promise<boolean> {
  const count = status.document?.pipeline.slice(keep).filter((pass) => pass === 'replace').length ?? 0
  if (count === 0) return true
  const text = 'The steps from here on are made afresh, and what was replaced there may no longer exist.'
  return questions.ask({ title: `Drop ${counted(count, 'what-if')}?`, text, action: 'Drop and run' })
}

/** Runs `stages` from `keep` on. A what-if among those is dropped, since what it replaced may no longer exist. */
export function runPipeline(stages: string[], keep: number, overrideOptnone: boolean): Promise<void> {
  return messages.attempt(async () => {
    if (!(await mayDropWhatIfs(keep))) return
    const stage = pipeline.current?.stage ?? -1
    if (stage >= keep) selection.step(stepAtStage(pipeline.steps, keep - 1))
    const { position } = selection
    await window.irscope.run({
      keep,
      passes: stages.slice(keep).filter((name) => pipeline.pass(name)),
      overrideOptnone,
    })
    displaced = position && stage >= keep ? { position, stage } : null
  })
}

export function rerunFrom(stage: number, overrideOptnone = status.document?.overrideOptnone ?? false): Promise<void> {
  const stages = status.document?.pipeline ?? []
  return runPipeline(stages.length > 0 ? stages : pipeline.defaultPipeline, stage, overrideOptnone)
}

/** When a run ends, goes back to the stage that it discarded, unless the user has moved since. */
export function returnAfterRuns(): void {
  $effect(() => {
    if (!displaced || status.job) return
    const { position, stage } = displaced
    displaced = null
    untrack(() =>
      messages.attempt(async () => {
        const steps = await window.irscope.timeline({ function: position.function })
        if (selection.position === position) selection.step(stepAtStage(steps, stage))
      }),
    )
  })
}
