/** Runs the guilty pass by itself on the IR before its step, and narrows the fault by the pass's debug counter. */
import { messageOf } from '../../../shared/message-of'
import type { CulpritResult, GuiltyCount } from '../../../shared/model/culprit'
import { align } from '../../diff/sequences'
import type { Module } from '../../ir/module'
import type { Standalone, ToolPass } from '../../llvm/standalone'
import { parseModule } from '../../text/parser/module'
import { printModule } from '../../text/printer/module'
import { standaloneFor } from '../record/standalone'
import { bisect, upTo } from './bisect'
import type { Replayed } from './replay'
import type { CulpritSearch } from './search'

/** Runs the input that shows the fault. */
export type Replay = (before: Module, after: Module) => Promise<Replayed>

type Alone = Partial<Pick<CulpritResult, 'needsPipeline' | 'counter'>>

const MOST_LINES = 40

export async function runAlone(search: CulpritSearch, step: number, before: Module, replay: Replay): Promise<Alone> {
  const { recorded, task, notes } = search
  if (!recorded?.trusted || search.checker.modules.refusal) return {}
  const { pass } = search.rows[step]
  search.show(`Running ${pass} alone`)
  let tool: Standalone
  try {
    tool = await standaloneFor(recorded, step, task)
  } catch (error) {
    task.signal.throwIfAborted()
    notes.push(`The pass was not tried alone: ${messageOf(error)}.`)
    return {}
  }
  const input = printModule(before)
  const ways = tool.passesFor(pass).map((way) => new LonePass(search, tool, way, input, replay))
  let agreed = 0
  for (const way of ways) {
    const { text, stderr } = await way.run([['-print-debug-counter']])
    const outcome = await way.judge(input, text)
    if (outcome?.counterexample) return { needsPipeline: false, counter: await way.narrow(stderr) }
    if (outcome?.agrees) agreed++
  }
  if (agreed === 0 || agreed < ways.length) {
    notes.push(`${tool.title} could not run the pass alone.`)
    return {}
  }
  notes.push(
    `The fault needs the full pipeline: run alone on the IR before the step, by ${tool.title}, the pass does not ` +
      'show it. It depends on what a file does not hold, such as cached analyses or the order of uses.',
  )
  return { needsPipeline: true }
}

class LonePass {
  constructor(
    private readonly search: CulpritSearch,
    private readonly tool: Standalone,
    private readonly pass: ToolPass,
    private readonly input: Buffer,
    private readonly replay: Replay,
  ) {}

  /** The text is null if the tool failed. One that does not know an option gets a second try without. */
  async run(options: string[][]): Promise<{ text: Buffer | null; stderr: string }> {
    const { tool, pass, input, search } = this
    const invocation = { passes: [pass], options: [...tool.whole.options, ...options] }
    const { status, stdout, stderr } = await tool.run(input, invocation, search.task)
    if (status !== 0 && /Unknown command line argument '-print-debug-counter/.test(stderr)) return this.run([])
    return { text: status === 0 ? stdout : null, stderr }
  }

  async judge(before: Buffer | null, after: Buffer | null): Promise<Replayed | null> {
    if (!before || !after) return null
    const [source, target] = [before, after].map((text) => parseModule(text, { lazy: true }).module)
    return this.replay(source, target)
  }

  /** `told` is what `-print-debug-counter` wrote. A build whose counters do not work tells only zeros. */
  async narrow(told: string): Promise<GuiltyCount | null> {
    const counters = [...told.matchAll(/^([\w-]+) *: \{([1-9]\d*),/gm)].map(([, name, count]) => ({
      name,
      count: Number(count),
    }))
    for (const { name, count } of counters.sort((a, b) => b.count - a.count)) {
      const found = await this.narrowBy(name, count)
      if (found) return found
    }
    const why = counters.length > 0 ? 'singles out the fault' : `counts for this pass in ${this.tool.title}`
    this.search.notes.push(`The pass alone shows the fault. No debug counter ${why}.`)
    return null
  }

  private async narrowBy(name: string, count: number): Promise<GuiltyCount | null> {
    // A range cannot be empty, so one that is never reached stands for "none".
    const option = (last: number): string => `-debug-counter=${name}=${last < 0 ? 2 ** 40 : last > 0 ? `0-${last}` : 0}`
    const upToEvent = async (last: number): Promise<Buffer | null> => (await this.run([[option(last)]])).text
    const { bad } = await bisect({ good: -1, bad: count - 1 }, upTo(count), async (last, left) => {
      this.search.showHalving(`Trying ${option(last)}`, left)
      const outcome = await this.judge(this.input, await upToEvent(last))
      return outcome && !!outcome.counterexample
    })
    const [before, after] = [await upToEvent(bad - 1), await upToEvent(bad)]
    if (!before || !after || !(await this.judge(before, after))?.counterexample) return null
    return { name, index: bad, option: option(bad), ...changedLines(before, after) }
  }
}

function changedLines(before: Buffer, after: Buffer): Pick<GuiltyCount, 'removed' | 'added'> {
  const [old, now] = [before, after].map((text) =>
    text
      .toString()
      .split('\n')
      .map((line) => line.replace(/ +; preds = .*/, '').trim()),
  )
  const pairs = align(old, now)
  const kept = new Set(pairs)
  return {
    removed: old.filter((_, at) => !kept.has(at)).slice(0, MOST_LINES),
    added: now.filter((_, at) => pairs[at] < 0).slice(0, MOST_LINES),
  }
}
