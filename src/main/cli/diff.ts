import type { DiffOptions } from '../../shared/api/changes'
import { readPair } from '../service/diff/files'
import { differences, type Differences } from '../service/diff/parts'
import { finish } from '../service/work'
import { Exit, say, showProgress, writeJson } from './terminal'
import { DEFAULT_STYLE, writeDiff } from './unified'

export interface DiffFlags extends Partial<DiffOptions> {
  function?: string
  json?: boolean
}

interface Flags extends DiffFlags {
  step?: string
  from?: string
  color?: boolean
  context?: string
}

export const optionsOf = ({ debugInfo = true, metadata = true, text = false }: DiffFlags): DiffOptions => ({
  debugInfo,
  metadata,
  text,
})

export async function diff(first: string, second: string | undefined, flags: Flags): Promise<void> {
  if (!/^\d+$/.test(flags.context ?? '0')) throw new Error(`--context takes a number of lines, not '${flags.context}'`)
  if (second !== undefined) {
    if ((flags.step ?? flags.from) !== undefined) throw new Error('--step and --from take one recording, not two files')
    const pair = await readPair([first, second], optionsOf(flags))
    return report(finish(differences(pair, flags.function), showProgress), flags)
  }
  const { step, from } = flags
  if (step === undefined) throw new Error('give two files, or a recording and --step')
  const { readRecording, stepNumber } = await import('../service/saved')
  const { stepPair } = await import('../service/diff/steps')
  readRecording(first, (history) => {
    const after = stepNumber(history, step)
    const before = from === undefined ? Math.max(after - 1, 0) : stepNumber(history, from)
    const pair = stepPair({ history, step: before }, { history, step: after }, optionsOf(flags))
    report(finish(differences(pair, flags.function), showProgress), flags)
  })
}

function report({ parts, notices, isPartial }: Differences, flags: Flags): void {
  if (flags.json) {
    const changes = parts.flatMap((part) =>
      part.comparison.changes().map(({ kind, ...sides }) => ({ kind, function: part.function, ...sides })),
    )
    writeJson({ changes, notices })
  } else {
    const style = { context: Number(flags.context ?? DEFAULT_STYLE.context), color: flags.color ?? DEFAULT_STYLE.color }
    for (const part of parts) writeDiff(part.function, part.comparison.diff(), style)
  }
  for (const notice of notices) say(notice)
  if (parts.length > 0) process.exitCode = Exit.No
  else if (isPartial) process.exitCode = Exit.Failed
}
