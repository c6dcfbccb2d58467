import { counted } from '../../shared/display/format'
import { messageOf } from '../../shared/message-of'
import { tallyOf, type CheckResult } from '../../shared/model/check'
import { checkFunction, type CheckOptions } from '../service/check/check'
import type { NamedVerdict } from '../service/check/files'
import { checkModule } from '../service/check/modules'
import { isSavedRecording } from '../service/input'
import { IrFile } from '../service/ir-file'
import { requireValid } from './diagnostics'
import { count, positive } from './options'
import { asTask } from './task'
import { Exit, say, writeJson, writeLines } from './terminal'

interface Options {
  function?: string
  source?: string
  target?: string
  args?: string
  timeout?: string
  bound?: string
  solver: boolean
  step?: string
  rewrite?: string
  trust?: boolean
  save: boolean
  json?: boolean
}

export async function check(first: string, second: string | undefined, options: Options): Promise<void> {
  const { args, solver } = options
  const limits: CheckOptions = {
    args,
    solver,
    seconds: positive('--timeout', options.timeout),
    bound: count('--bound', options.bound),
  }
  if (!isSavedRecording(first)) return report(await checkFiles(first, second, options, limits), options)
  if ((second ?? options.source ?? options.target) !== undefined)
    throw new Error('a recording is checked step by step, so it takes no second file, --source or --target')
  await checkSteps(first, options, limits)
}

async function checkFiles(
  first: string,
  second: string | undefined,
  options: Options,
  limits: CheckOptions,
): Promise<CheckResult> {
  const { source = options.function, target = options.function, args } = options
  if ((options.step ?? options.rewrite) !== undefined) throw new Error('--step and --rewrite need a recording')
  if ((source === undefined) !== (target === undefined) || (second === undefined && source === target))
    throw new Error('give two files, one file with --source and --target, or a recording')
  if (args !== undefined && source === undefined) throw new Error('--args needs --function')
  if (first === '-' && second === '-') throw new Error('only one of the two files can be standard input')
  const before = await read(first)
  const after = second === undefined ? before : await read(second)
  return source === undefined || target === undefined
    ? checkModule(before.module, after.module, limits)
    : checkFunction(before.definition(source), after.definition(target), limits)
}

async function checkSteps(path: string, options: Options, limits: CheckOptions): Promise<void> {
  const isOne = options.step !== undefined
  const rewrite = count('--rewrite', options.rewrite)
  const isNarrowed = (rewrite ?? options.args) !== undefined
  if (isNarrowed && !isOne) throw new Error('--rewrite and --args need --step')
  const files = await import('../service/check/files')
  const asked = { ...options, rewrite: rewrite && rewrite - 1 }
  const verdicts: NamedVerdict[] = []
  await asTask(async (task) => {
    const warn = (what: string) => (error: unknown) => say(`${what}: ${messageOf(error)}`)
    if (!isOne && options.save) await files.fetchForCheck(path, asked, task).catch(warn('no dumps were fetched'))
    const save = files.verdictSaver(path)
    try {
      await files.checkRecording(path, asked, limits, task, (verdict) => {
        verdicts.push(verdict)
        if (!isOne && !options.json)
          writeLines(describe(verdict, `step ${verdict.step}, ${verdict.pass} on ${verdict.unit ?? '[module]'}: `))
      })
    } finally {
      if (options.save && !isNarrowed && verdicts.length > 0)
        await save(verdicts).catch(warn('the verdicts are not stored'))
    }
  })
  if (isOne) report(verdicts[0], options)
  else reportAll(verdicts, options)
}

function report(result: CheckResult, { json }: Options): void {
  if (result.verdict === 'refuted') process.exitCode = Exit.No
  if (result.verdict === 'unknown') process.exitCode = Exit.Failed
  if (json) writeJson(withArgs(result))
  else writeLines(describe(result))
}

/** Some steps of a long pipeline are always unknown, so that fails the command only if all are. */
function reportAll(verdicts: readonly NamedVerdict[], { json }: Options): void {
  if (verdicts.some(({ verdict }) => verdict === 'refuted')) process.exitCode = Exit.No
  if (verdicts.length > 0 && verdicts.every(({ verdict }) => verdict === 'unknown')) process.exitCode = Exit.Failed
  if (json) writeJson(verdicts.map(withArgs))
  else if (verdicts.length === 0) writeLines(['no step changed anything'])
  else writeLines([`${counted(verdicts.length, 'step')}: ${tallyOf(verdicts)}`])
}

const withArgs = (result: CheckResult): object => ({ ...result, args: result.counterexample?.args ?? null })

async function read(path: string): Promise<IrFile> {
  const file = await IrFile.read(path)
  requireValid(file, 'checked')
  return file
}

function describe({ verdict, reason, counterexample }: CheckResult, place = ''): string[] {
  if (!counterexample) return [`${place}${verdict}: ${reason}`]
  const { function: name, args, setting, difference } = counterexample
  return [
    `${place}refuted: they differ in ${difference.what}`,
    `  input:  @${name}(${args})`,
    ...setting.map((line) => `          ${line}`),
    `  source: ${difference.source}`,
    `  target: ${difference.target}`,
  ]
}
