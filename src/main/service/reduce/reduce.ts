/** Shrinks the miscompilation or the crash of a recording to a small test and a bug report. */
import { counted } from '../../../shared/display/format'
import type { CulpritRequest, CulpritResult } from '../../../shared/model/culprit'
import type { Reduction } from '../../../shared/model/reduce'
import { reduceModule } from '../../check/reduce/reducer'
import type { Steps } from '../../check/testing'
import { commandText } from '../../llvm/command'
import { NoStandaloneTool } from '../../llvm/standalone'
import { Clock } from '../check/clock'
import type { Timeline } from '../timeline'
import type { Task } from '../work'
import { Fault, type Reproduction } from './fault'
import { findLead, LeadModules, type Lead } from './lead'
import { plainPipeline, reproduce, shortenPipeline } from './pipeline'
import { bugReport, testFile, type ReportFacts } from './report'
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
  const { read } = timeline.history
  const clock = new Clock(Infinity, task.signal)
  const lead = await findLead(timeline, asked, task)
  const modules = new LeadModules(timeline, lead, task)
  const fault = await reproduced(timeline, lead, modules, task, clock)
  if (typeof fault === 'string') {
    const excerpt = await modules.excerpt(clock)
    if (!excerpt) throw new Error(fault)
    const facts = { pass: lead.pass, tool: read.tool(), command: null, seenIn: null }
    const result = written(lead, excerpt, facts)
    return { ...result, from: result.to, runs: 0, wasCancelled: false, unreproduced: fault }
  }

  const { runner } = fault
  const isLog = !timeline.recorded && read.holdsDumps()
  const from = { lines: linesIn(fault.best.text), passes: (isLog ? fault.best.invocation : runner.whole).passes.length }
  try {
    await shrink(fault, lead, task, clock)
  } catch (error) {
    if (!task.signal.aborted) throw error
  }
  const seenIn = timeline.recorded?.origin.tool.title ?? runner.title
  const facts = {
    pass: lead.pass,
    tool: runner.title,
    command: commandText(runner.words(fault.best.invocation)),
    seenIn: seenIn === runner.title ? null : seenIn,
  }
  const result = written(lead, fault.best, facts)
  return { ...result, from, runs: fault.runs, wasCancelled: task.signal.aborted, unreproduced: null }
}

function written(
  { step, pass }: Lead,
  shown: Reproduction,
  facts: ReportFacts,
): Omit<Reduction, 'from' | 'runs' | 'wasCancelled' | 'unreproduced'> {
  const { outcome, invocation } = shown
  const text = testFile(shown, facts)
  return {
    ...('after' in outcome
      ? { kind: 'miscompilation', counterexample: outcome.counterexample, crash: null }
      : { kind: 'crash', counterexample: null, crash: outcome.summary }),
    step,
    pass,
    tool: facts.tool,
    command: facts.command && `${facts.command} %s`,
    text,
    report: bugReport(shown, facts),
    to: { lines: linesIn(Buffer.from(text)), passes: invocation.passes.length },
  }
}

/** The fault as some tool shows it, or else why none does. */
async function reproduced(
  { history, recorded }: Timeline,
  lead: Lead,
  modules: LeadModules,
  task: Task,
  clock: Clock,
): Promise<Fault | string> {
  task.onProgress({ label: `Running ${lead.pass} by itself`, done: 0, total: 1 })
  const tried: string[] = []
  try {
    for await (const runner of runnersFor(history.read, recorded, lead.step, task, clock)) {
      const fault = new Fault(runner, lead.known, clock)
      if (await reproduce(fault, lead.pass, modules)) return fault
      tried.push(runner.title)
    }
  } catch (error) {
    if (error instanceof NoStandaloneTool) return error.message
    throw error
  }
  const what = `the fault of ${lead.pass} at step ${lead.step}`
  if (tried.length === 0) return `it takes an opt to reproduce ${what}, and none is installed`
  return `${what} does not show with ${tried.join(' or ')}, neither with that pass alone nor with the whole pipeline`
}

async function shrink(fault: Fault, lead: Lead, task: Task, clock: Clock): Promise<void> {
  const total = Math.log(linesIn(fault.best.text))
  let subject = 'the pipeline'
  // The first cuts take most lines and least time, so the bar goes by their logarithm.
  const showProgress = (): void => {
    const lines = linesIn(fault.best.text)
    const done = Math.max(total - Math.log(lines), 0)
    task.onProgress({ label: `Reducing ${subject}: ${counted(lines, 'line')}`, done, total })
  }
  showProgress()
  await shortenPipeline(fault, lead.pass)
  do {
    await reduceModule(fault.best, lead.suspect, {
      async test(candidate, module) {
        if (!(await fault.isShownBy({ ...candidate, invocation: fault.best.invocation }, module))) return null
        showProgress()
        return fault.best
      },
      drive: async <Result>(work: Steps<Result>) => (await clock.drive(work)) as Result,
      onCut(name) {
        subject = name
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
