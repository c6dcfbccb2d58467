import type { DiffOptions } from '../../shared/api/changes'
import { readPair } from '../service/diff/files'
import { differences, type Pair } from '../service/diff/parts'
import { finish } from '../service/work'
import { Exit, say, showProgress, write } from './terminal'
import { DEFAULT_STYLE, unified } from './unified'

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
    return report(pair, flags)
  }
  const { step, from } = flags
  if (step === undefined) throw new Error('give two files, or a recording and --step')
  const { readRecording } = await import('../service/saved')
  const { stepNumber } = await import('../service/history/step-text')
  const { stepPair } = await import('../service/diff/steps')
  readRecording(first, (history) => {
    const after = stepNumber(history, step)
    const before = from === undefined ? Math.max(after - 1, 0) : stepNumber(history, from)
    const pair = stepPair({ history, step: before }, { history, step: after }, optionsOf(flags))
    report(pair, flags)
  })
}

function report(pair: Pair, flags: Flags): void {
  const style = { context: Number(flags.context ?? DEFAULT_STYLE.context), color: flags.color ?? DEFAULT_STYLE.color }
  const work = differences(
    pair,
    (name, comparison, changes) =>
      Buffer.from(
        flags.json
          ? changes.map(({ kind, ...sides }) => JSON.stringify({ kind, function: name, ...sides })).join()
          : unified(name, comparison.diff(), style),
      ),
    flags.function,
  )
  const { parts, notices, isPartial } = finish(work, showProgress)
  if (flags.json) write(`{"changes":[${parts.join()}],"notices":${JSON.stringify(notices)}}\n`)
  else for (const part of parts) write(part)
  for (const notice of notices) say(notice)
  if (parts.length > 0) process.exitCode = Exit.No
  else if (isPartial) process.exitCode = Exit.Failed
}
