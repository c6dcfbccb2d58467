import { resolve } from 'node:path'
import { counted } from '../../shared/display/format'
import type { ReducedSize } from '../../shared/model/reduce'
import { checkDestination, type Destination } from '../service/destination'
import { writeText } from '../service/output'
import { reduceFault } from '../service/reduce/reduce'
import { withTimeline } from '../service/timeline'
import { checkArgs } from './options'
import { asTask } from './task'
import { Exit, say, writeJson, writeLines } from './terminal'

interface Options {
  output: string
  report?: string
  function?: string
  args?: string
  trust?: boolean
  force?: boolean
  json?: boolean
}

export async function reduce(path: string, options: Options): Promise<void> {
  const { output, report, function: name, args, force } = options
  checkArgs(options)
  if (report !== undefined && resolve(report) === resolve(output)) throw new Error('give --report a name of its own')
  const to = (file: string): Destination => ({ path: file, kind: 'text', input: path, force, isNew: true })
  for (const file of [output, report ?? []].flat()) checkDestination(to(file))

  const result = await asTask((task) =>
    withTimeline(path, options.trust, (timeline) => reduceFault(timeline, { function: name, args }, task)),
  )
  writeText(to(output), result.text)
  if (report !== undefined) writeText(to(report), result.report)
  if (options.json) writeJson(result)
  else if (report === undefined) writeLines(result.report.trimEnd().split('\n'))
  if (result.unreproduced) throw new Error(`${result.unreproduced}; ${output} holds the IR as it was recorded`)
  const size = ({ lines, passes }: ReducedSize): string =>
    counted(lines, 'line') + (passes > 0 ? ` and ${passes} ${passes === 1 ? 'pass' : 'passes'}` : '')
  const outcome = result.wasCancelled ? 'cancelled; the best so far is' : `reduced ${size(result.from)} to`
  say(`${outcome} ${size(result.to)}, in ${output}, with ${counted(result.runs, 'run')} of ${result.tool}`)
  if (result.wasCancelled) process.exitCode = Exit.Failed
}
