/** Finds passes that show a fault, and then the fewest and plainest that do. */
import { fewest } from '../../check/reduce/runs'
import type { Specimen } from '../../check/reduce/specimen'
import { pipelineText, withoutParameters } from '../../llvm/pipeline'
import type { Invocation, ToolPass } from '../../llvm/standalone'
import type { Fault } from './fault'
import type { LeadModules } from './lead'

/** The pass alone on what it was given; or else the pipeline on its input, up to that pass, since a later one may hide it. */
export async function reproduce(fault: Fault, pass: string, modules: LeadModules): Promise<boolean> {
  const { passes, options } = fault.runner.whole
  const anyShows = async (specimen: Specimen | null, pipelines: (readonly ToolPass[])[]): Promise<boolean> => {
    for (const each of pipelines) {
      if (specimen && (await fault.isShownBy({ ...specimen, invocation: { passes: each, options } }))) return true
    }
    return false
  }
  const alone = fault.runner.passesFor(pass).map((each) => [each])
  if (alone.length > 0 && (await anyShows(await modules.given(), alone))) return true
  const starts = passes.slice(0, -1).flatMap(({ steps }, at) => (steps.includes(pass) ? [passes.slice(0, at + 1)] : []))
  return anyShows(await modules.input(), [...starts, passes])
}

/** Gives whether it got any shorter. The guilty pass stays. */
export async function shortenPipeline(fault: Fault, pass: string): Promise<boolean> {
  const first = fault.best
  const isGuilty = ({ steps }: ToolPass): boolean => steps.includes(pass)
  const isEnough = (passes: readonly ToolPass[]): boolean =>
    first.invocation.passes.some(isGuilty) ? passes.some(isGuilty) : passes.length > 0
  const shows = (changes: Partial<Invocation>, text = fault.best.text): Promise<boolean> =>
    fault.isShownBy({ text, witness: fault.best.witness, invocation: { ...fault.best.invocation, ...changes } })

  await fewest(fault.best.invocation.passes, async (passes) => isEnough(passes) && shows({ passes }))
  // A pass that only prepares the ground can do so once and for all.
  while (isEnough(fault.best.invocation.passes.slice(1))) {
    const { passes, options } = fault.best.invocation
    const prepared = await fault.run({ ...fault.best, invocation: { passes: passes.slice(0, 1), options } })
    if (!Buffer.isBuffer(prepared) || !(await shows({ passes: passes.slice(1) }, prepared))) break
  }
  await fewest(fault.best.invocation.options, (options) => shows({ options }))
  return fault.best !== first
}

/** Leaves out the parameters and adaptors that `opt` would supply itself. */
export async function plainPipeline(fault: Fault): Promise<void> {
  const rewrite = async (change: (passes: readonly ToolPass[]) => ToolPass[]): Promise<void> => {
    const { best } = fault
    const passes = change(best.invocation.passes)
    if (pipelineText(passes) !== pipelineText(best.invocation.passes))
      await fault.isShownBy({ ...best, invocation: { ...best.invocation, passes } })
  }
  for (const at of fault.best.invocation.passes.keys()) {
    await rewrite((passes) => passes.with(at, { ...passes[at], text: withoutParameters(passes[at].text) }))
  }
  await rewrite((passes) => passes.map((pass) => ({ ...pass, adaptors: [] })))
}
