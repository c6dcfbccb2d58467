/** Finds passes that show a fault, and then the fewest and plainest that do. */
import { fewest } from '../../check/reduce/runs'
import type { Specimen } from '../../check/reduce/specimen'
import { pipelineText, withoutParameters } from '../../llvm/pipeline'
import type { Invocation, ToolPass } from '../../llvm/standalone'
import type { Fault, Reproduction } from './fault'

/** A module of the timeline, which may have to be fetched; null if it is not to be had. */
export type StartingPoint = () => Promise<Specimen | null>

/** The pass alone on what it was given; or else the pipeline on its input, up to that pass, since a later one may hide it. */
export async function reproduce(fault: Fault, pass: string, given: StartingPoint, input: StartingPoint): Promise<void> {
  const { passes, options } = fault.runner.whole
  const alone = fault.runner.passesFor(pass).map((each) => [each])
  const starts = passes.flatMap(({ steps }, at) => (steps.includes(pass) && at + 1 < passes.length ? at + 1 : []))
  const longer = [...starts.map((count) => passes.slice(0, count)), passes]
  for (const [point, pipelines] of [
    [given, alone],
    [input, longer],
  ] as const) {
    const specimen = pipelines.length > 0 ? await point() : null
    for (const each of pipelines) {
      if (specimen && (await fault.isShownBy({ ...specimen, invocation: { passes: each, options } }))) return
    }
  }
}

/** Gives whether it got any shorter. The guilty pass stays. */
export async function shortenPipeline(fault: Fault, pass: string): Promise<boolean> {
  const best = (): Reproduction => fault.best as Reproduction
  const first = best()
  const isGuilty = ({ steps }: ToolPass): boolean => steps.includes(pass)
  const isWhole = (passes: readonly ToolPass[]): boolean =>
    first.invocation.passes.some(isGuilty) ? passes.some(isGuilty) : passes.length > 0
  const shows = (changes: Partial<Invocation>, text = best().text): Promise<boolean> =>
    fault.isShownBy({ text, witness: best().witness, invocation: { ...best().invocation, ...changes } })

  await fewest(best().invocation.passes, async (passes) => isWhole(passes) && shows({ passes }))
  // A pass that only prepares the ground can do so once and for all.
  while (isWhole(best().invocation.passes.slice(1))) {
    const { passes, options } = best().invocation
    const prepared = await fault.run({ ...best(), invocation: { passes: passes.slice(0, 1), options } })
    if (!Buffer.isBuffer(prepared) || !(await shows({ passes: passes.slice(1) }, prepared))) break
  }
  await fewest(best().invocation.options, (options) => shows({ options }))
  return best() !== first
}

/** Leaves out the parameters and adaptors that `opt` would supply itself. */
export async function plainPipeline(fault: Fault): Promise<void> {
  const rewrite = async (change: (passes: readonly ToolPass[]) => ToolPass[]): Promise<void> => {
    const best = fault.best as Reproduction
    const passes = change(best.invocation.passes)
    if (pipelineText(passes) !== pipelineText(best.invocation.passes))
      await fault.isShownBy({ ...best, invocation: { ...best.invocation, passes } })
  }
  for (const at of (fault.best as Reproduction).invocation.passes.keys()) {
    await rewrite((passes) => passes.with(at, { ...passes[at], text: withoutParameters(passes[at].text) }))
  }
  await rewrite((passes) => passes.map((pass) => ({ ...pass, adaptors: [] })))
}
