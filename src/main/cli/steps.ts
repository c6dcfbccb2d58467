import { counted, signed } from '../../shared/display/format'
import { listSteps, type StepSummary } from '../service/history/step-summaries'
import { readRecording } from '../service/saved'
import { columns, say, writeJson, writeLines } from './terminal'

export function steps(path: string, options: { function?: string; all?: boolean; json?: boolean }): void {
  const found = readRecording(path, (history) => listSteps(history, { only: options.function, all: options.all }))
  if (options.json) return writeJson(found)
  if (found.length === 0)
    return say(options.all ? 'no pass has run' : 'no step changed anything; --all lists every step')
  const rows = found.map((step) => [
    step.step,
    step.pass,
    step.unit ?? '[module]',
    step.sizeChange ? signed(step.sizeChange) : '',
    outcome(step),
  ])
  writeLines(columns('rllrl', [['step', 'pass', 'on', 'size', 'what it did'], ...rows]))
}

const NAMED_FUNCTIONS = 3

function outcome({ scope, changed, functions, rewrites, remarks, skipped, failure }: StepSummary): string {
  if (failure !== null) return `failed: ${failure}`
  if (skipped !== null) return `skipped: ${skipped}`
  if (rewrites.length === 0) {
    const which = functions.length > NAMED_FUNCTIONS ? counted(functions.length, 'function') : functions.join(', ')
    const change =
      changed === null ? 'unknown' : !changed ? 'no change' : scope === 'module' ? `changed ${which}` : 'changed'
    return change.trimEnd() + (remarks.length > 0 ? `; ${counted(remarks.length, 'remark')}` : '')
  }
  const counts = new Map<string, number>()
  for (const { rule } of rewrites) counts.set(rule, (counts.get(rule) ?? 0) + 1)
  return [...counts].map(([rule, count]) => (count > 1 ? `${rule} ×${count}` : rule)).join(', ')
}
