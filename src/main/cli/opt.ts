import { resolve } from 'node:path'
import { counted } from '../../shared/display/format'
import { checkDestination } from '../service/destination'
import { IrFile } from '../service/ir-file'
import { findPasses, optimize, type PassMishaps } from '../service/optimize'
import { writeText } from '../service/output'
import { diagnose } from '../service/problems'
import { finish } from '../service/work'
import { requireValid } from './diagnostics'
import { checkSaveName } from './options'
import { asTask } from './task'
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

  const file = await IrFile.read(path)
  const diagnostics = finish(diagnose(file.parsed), showProgress)
  requireValid(file, 'transformed', diagnostics)
  const printResult = (): void => {
    if (text) writeText(text, file.print())
    else if (!recording || output === '-') write(file.print())
  }
  if (recording) {
    const { recordToFile } = await import('../service/built-in/record-to-file')
    const options = { passes, overrideOptnone, destination: recording, afterPasses: printResult }
    return showMishaps(await asTask((task) => recordToFile(file, diagnostics, options, task)))
  }
  const mishaps = finish(optimize(file.module, passes, { overrideOptnone }), showProgress)
  printResult()
  showMishaps(mishaps)
}

function showMishaps({ skipped, failures }: PassMishaps): void {
  if (skipped.size > 0) {
    say(`skipped ${counted(skipped.size, 'function')} marked optnone; give --override-optnone to optimise them too`)
  }
  for (const { pass, function: name, message } of failures.slice(0, SHOWN_FAILURES)) {
    say(`${pass} failed on ${name === null ? 'the module' : `@${name}`}, which was kept as it was: ${message}`)
  }
  if (failures.length > SHOWN_FAILURES) say(`${counted(failures.length, 'step')} failed in all`)
  if (failures.length > 0) process.exitCode = Exit.Failed
}
