import { resolve } from 'node:path'
import { counted } from '../../shared/display/format'
import { findPasses, optimize, type Outcome } from '../service/optimize'
import { checkDestination, writeText } from '../service/output'
import { diagnose } from '../service/problems'
import { SourceFile } from '../service/source-file'
import { finish } from '../service/work'
import { requireValid } from './diagnostics'
import { checkSaveName } from './save'
import { Exit, say, showProgress, write } from './terminal'

interface Options {
  passes: string
  output?: string
  save?: string
  overrideOptnone?: boolean
  force?: boolean
}

const SHOWN_FAILURES = 20

/** What marks a file as IR, which the result may replace, unless its name does. */
const irIn = (name: string): RegExp | undefined =>
  name.endsWith('.ll') ? undefined : /^(?:; ModuleID|source_filename|target \w+ =|de(?:fine|clare) .*@|[@%!]\S+ = )/m

export async function opt(
  path: string,
  { passes: names, output, save, overrideOptnone = false, force }: Options,
): Promise<void> {
  const passes = findPasses(names.split(/[\s,]+/).filter(Boolean))
  const text = output === undefined || output === '-' ? null : { path: output, input: path, force, ours: irIn(output) }
  const recording = save === undefined ? null : ({ path: save, kind: 'recording', input: path, force } as const)
  checkSaveName(save)
  if (text && recording && resolve(text.path) === resolve(recording.path))
    throw new Error('-o and --save name the same file')
  if (text) checkDestination({ ...text, kind: 'text' })
  if (recording) checkDestination(recording)

  const file = await SourceFile.read(path)
  const diagnostics = finish(diagnose(file.parsed), showProgress)
  requireValid(file, diagnostics)
  const printResult = (): void => {
    if (text) writeText(text, file.print())
    else if (!recording || output === '-') write(file.print())
  }
  const options = { passes, overrideOptnone, onProgress: showProgress }
  const outcome = recording
    ? await (
        await import('../service/built-in/record-to-file')
      ).recordToFile(file, diagnostics, { ...options, destination: recording, afterPasses: printResult })
    : finish(optimize(file.module, passes, options), showProgress)
  if (!recording) printResult()
  showOutcome(outcome)
}

function showOutcome({ skipped, failures }: Outcome): void {
  if (skipped.size > 0) {
    say(`skipped ${counted(skipped.size, 'function')} marked optnone; give --override-optnone to optimise them too`)
  }
  for (const { pass, function: name, message } of failures.slice(0, SHOWN_FAILURES)) {
    say(`${pass} failed on ${name === null ? 'the module' : `@${name}`}, which was kept as it was: ${message}`)
  }
  if (failures.length > SHOWN_FAILURES) say(`${counted(failures.length, 'step')} failed in all`)
  if (failures.length > 0) process.exitCode = Exit.Failed
}
