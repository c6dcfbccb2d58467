/** Shrinks the miscompilation or the crash of a recording to a small test and a bug report. */
import type { CulpritRequest, CulpritResult } from '../../../shared/culprit'
import { counted } from '../../../shared/format'
import type { ReducedSize, Reduction } from '../../../shared/reduce'
import { reduceModule } from '../../check/reduce/reducer'
import type { Specimen } from '../../check/reduce/specimen'
import { commandText } from '../../llvm/command'
import { Clock } from '../check/clock'
import type { Timeline } from '../culprit/search'
import type { Task } from '../record/compilation'
import { Fault, type Reproduction } from './fault'
import { findLead, startingPoints, type Lead } from './lead'
import { plainPipeline, reproduce, shortenPipeline } from './pipeline'
import { bugReport, testFile } from './report'
import { runnersFor } from './runners'

/**
 * Given a request, it takes the step that crashed or else looks for a culprit. On the signal it gives the best so far,
 * or rejects if the fault has not been reproduced yet.
 */
export async function reduceFault(
  timeline: Timeline,
  asked: CulpritRequest | CulpritResult,
  task: Task,
): Promise<Reduction> {
  const clock = new Clock(Infinity, task.signal)
  const lead = await findLead(timeline, asked, task)
  const fault = await reproduced(timeline, lead, task, clock)
  const best = (): Reproduction => fault.best as Reproduction
  const from = { lines: linesIn(best().text), passes: fault.runner.whole.passes.length }
  try {
    await shrink(fault, lead, task, clock)
  } catch (error) {
    if (!task.signal.aborted) throw error
  }

  const { outcome, invocation } = best()
  const { title: tool } = fault.runner
  const recordedTool = timeline.recorded?.origin.tool.title ?? tool
  const command = commandText(fault.runner.words(invocation))
  const facts = { pass: lead.pass, tool, command, seenIn: recordedTool === tool ? null : recordedTool }
  const text = testFile(best(), facts)
  const to: ReducedSize = { lines: linesIn(Buffer.from(text)), passes: invocation.passes.length }
  return {
    kind: 'after' in outcome ? 'miscompilation' : 'crash',
    step: lead.step,
    pass: lead.pass,
    tool,
    command: `${command} %s`,
    text,
    report: bugReport(best(), facts),
    counterexample: 'after' in outcome ? outcome.counterexample : null,
    crash: 'after' in outcome ? null : outcome.summary,
    from,
    to,
    runs: fault.runs,
    wasCancelled: task.signal.aborted,
  }
}

async function reproduced(timeline: Timeline, lead: Lead, task: Task, clock: Clock): Promise<Fault> {
  task.onProgress({ label: `Running ${lead.pass} by itself`, done: 0, total: 1 })
  const { given, input } = startingPoints(timeline, lead, task)
  const tried: string[] = []
  for await (const runner of runnersFor(timeline.history.read, timeline.recorded, lead.step, task, clock)) {
    const fault = new Fault(runner, lead.known, clock)
    await reproduce(fault, lead.pass, given, input)
    if (fault.best) return fault
    tried.push(runner.title)
  }
  const what = `the fault of step ${lead.step}, ${lead.pass}`
  if (tried.length === 0) throw new Error(`it takes an opt to reproduce ${what}, and none is installed`)
  throw new Error(
    `${tried.join(' or ')} does not reproduce ${what}, with that pass alone or with the whole pipeline, so there is nothing to reduce with`,
  )
}

async function shrink(fault: Fault, lead: Lead, task: Task, clock: Clock): Promise<void> {
  const best = (): Reproduction => fault.best as Reproduction
  const total = Math.log(linesIn(best().text))
  let doing = 'the pipeline'
  // The first cuts take most lines and least time, so the bar goes by their logarithm.
  const showProgress = (): void => {
    const lines = linesIn(best().text)
    task.onProgress({
      label: `Reducing ${doing}: ${counted(lines, 'line')}`,
      done: Math.max(total - Math.log(lines), 0),
      total,
    })
  }
  showProgress()
  await shortenPipeline(fault, lead.pass)
  do {
    await reduceModule(best(), lead.suspect, {
      async test(candidate, module): Promise<Specimen | null> {
        if (!(await fault.isShownBy({ ...candidate, invocation: best().invocation }, module))) return null
        showProgress()
        return best()
      },
      drive: async <Result>(work: Generator<void, Result>) => (await clock.drive(work)) as Result,
      onCut(name) {
        doing = name
        showProgress()
      },
    })
  } while (await shortenPipeline(fault, lead.pass))
  await plainPipeline(fault)
}

function linesIn(text: Buffer): number {
  let lines = 0
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++
  return lines
}
