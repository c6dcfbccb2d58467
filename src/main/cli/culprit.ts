import type { CulpritResult } from '../../shared/model/culprit'
import { findCulprit } from '../service/culprit/culprit'
import { splitCommand } from '../service/record/setup'
import { withTimeline } from '../service/timeline'
import { checkArgs, positive } from './options'
import { asTask } from './task'
import { Exit, writeJson, writeLines } from './terminal'

interface Options {
  function?: string
  args?: string
  test?: string
  timeout?: string
  trust?: boolean
  json?: boolean
}

const EXITS = { found: Exit.No, 'source-ub': Exit.No, none: 0, unknown: Exit.Failed }

export async function culprit(path: string, options: Options): Promise<void> {
  checkArgs(options)
  const request = {
    function: options.function,
    args: options.args,
    test: options.test === undefined ? undefined : splitCommand(options.test),
    folder: process.cwd(),
    seconds: positive('--timeout', options.timeout),
  }
  const result = await asTask((task) =>
    withTimeline(path, options.trust, (timeline) => findCulprit(timeline, request, task)),
  )
  process.exitCode = EXITS[result.verdict]
  if (options.json) writeJson(result)
  else writeLines([...describe(result), ...result.notes])
}

function describe(result: CulpritResult): string[] {
  const { verdict, reason, step, pass, unit, counterexample, divergence, rewrite, counter, bisectLimit } = result
  const input = result.function === null ? [] : [`  input:   @${result.function}(${result.args})`]
  if (!counterexample) return [`${verdict}: ${reason}`, ...input]
  const { setting, difference } = counterexample
  const lines = [
    `found: step ${step}, ${pass}${unit === null ? '' : ` on @${unit}`}, changes ${difference.what}`,
    ...input,
    ...setting.map((line) => `           ${line}`),
    `  before:  ${difference.source}`,
    `  after:   ${difference.target}`,
  ]
  if (divergence) {
    const { what, before, after } = divergence
    lines.push(`The runs first differ in ${what}, in @${after.function}:`)
    lines.push(`  before:  ${before.text}  ; ${before.value}`, `  after:   ${after.text}  ; ${after.value}`)
  }
  if (rewrite) lines.push(`The wrong rewrite is number ${rewrite.index + 1} in @${rewrite.function}: ${rewrite.rule}.`)
  if (counter) {
    lines.push(`With the pass alone, the fault first shows at ${counter.option}:`)
    lines.push(...counter.removed.map((line) => `  - ${line}`), ...counter.added.map((line) => `  + ${line}`))
  }
  if (bisectLimit !== null) lines.push(`The test first fails at -opt-bisect-limit=${bisectLimit}.`)
  return lines
}
