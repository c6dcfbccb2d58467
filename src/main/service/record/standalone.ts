import { Standalone } from '../../llvm/standalone'
import type { Task } from '../work'
import { toolKind } from './compilation'
import type { RecordedCommand } from './recorded-command'

/**
 * The tool that can run a step's pass on a module by itself: `llc` in code generation, and else `opt`. It has the
 * recorded command's options, so it needs the same trust. Throws `NoStandaloneTool` if none is installed.
 */
export function standaloneFor(recorded: RecordedCommand, step: number, task: Task): Promise<Standalone> {
  const { read } = recorded.recording
  const { words, tool, segments } = recorded.origin
  const kind = toolKind(words[0])
  const isCodegen = segments.findLast(({ first }) => first <= step)?.key.startsWith('codegen')
  const { name } = read.module(read.moduleOf(step))
  return recorded.rerun(task, ({ jobs, stdin }) => {
    const job = jobs.find(({ source }) => source === name) ?? jobs[0]
    return Standalone.of({ kind, version: tool.version, job, stdin }, isCodegen && kind !== 'opt' ? 'llc' : 'opt', task)
  })
}
