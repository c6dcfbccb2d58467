/** Where a report's steps came from, and what the recording lacks. */
import { counted } from '../../../shared/display/format'
import type { FunctionRow } from '../../../shared/model/timeline'
import { commandText } from '../../llvm/command'
import type { Report } from '../../report/model'
import type { History } from '../history/history'
import { readOrigin } from '../record/origin'

/** What made the steps, and the command that would again, where there is one. */
export function sourceOf({ read }: History): Report['source'] {
  const tool = read.tool()
  const origin = readOrigin(read)
  if (origin) return { kind: 'recorded', tool, command: commandText(origin.words), folder: origin.folder }
  if (read.holdsDumps()) return { kind: 'imported', tool, command: null, folder: null }
  const stages = read.stages()
  const passes = stages.map(({ pass }) => pass)
  const flags = stages.at(-1)?.overrideOptnone ? ['--override-optnone'] : []
  // No command makes a what-if.
  const command =
    passes.length === 0 || passes.includes('replace')
      ? null
      : commandText(['irscope', 'opt', read.module().name, '--passes', passes.join(','), ...flags])
  return { kind: 'built-in', tool, command, folder: null }
}

export function noticesOf({ read }: History, functions: FunctionRow[], wantsRemarks: boolean): string[] {
  const origin = readOrigin(read)
  const notices = [...read.module().notices]
  const lacking = functions.filter(({ size }) => size === null).length
  if (lacking > 0) {
    const why = origin ? 'have not been fetched' : 'are not in the recording'
    notices.push(`The dumps of ${counted(lacking, 'function')} ${why}, and the totals leave them out.`)
  }
  if (wantsRemarks && origin?.hasRemarks === false) notices.push('The remarks have not been fetched.')
  return notices
}
