import type { CheckResult } from '../../shared/check'
import { counted } from '../../shared/format'
import { checkFunction, checkModule, type CheckOptions } from '../service/check/check'
import { SourceFile } from '../service/source-file'
import { showDiagnostics } from './diagnostics'
import { Exit, writeJson, writeLines } from './terminal'

interface Options {
  function?: string
  source?: string
  target?: string
  args?: string
  timeout?: string
  bound?: string
  solver: boolean
  json?: boolean
}

export async function check(first: string, second: string | undefined, options: Options): Promise<void> {
  const { source = options.function, target = options.function, args, solver } = options
  if ((source === undefined) !== (target === undefined) || (second === undefined && source === target))
    throw new Error('give two files, or one file with --source and --target')
  if (args !== undefined && source === undefined) throw new Error('--args needs --function')
  if (first === '-' && second === '-') throw new Error('only one of the two files can be standard input')
  const limits: CheckOptions = {
    args,
    solver,
    seconds: positive('--timeout', options.timeout),
    bound: positive('--bound', options.bound),
  }
  const before = await read(first)
  const after = second === undefined ? before : await read(second)
  const result =
    source === undefined || target === undefined
      ? await checkModule(before.module, after.module, limits)
      : await checkFunction(before.definition(source), after.definition(target), limits)
  if (result.verdict === 'refuted') process.exitCode = Exit.No
  if (result.verdict === 'unknown') process.exitCode = Exit.Failed
  if (options.json) writeJson({ ...result, args: result.counterexample?.args ?? null })
  else writeLines(describe(result))
}

async function read(path: string): Promise<SourceFile> {
  const file = await SourceFile.read(path)
  const errors = showDiagnostics(file, file.parsed.diagnostics())
  if (errors > 0)
    throw new Error(`${file.input.name} has ${counted(errors, 'error')}, and only a whole, valid module is checked`)
  return file
}

function describe({ verdict, reason, counterexample }: CheckResult): string[] {
  if (!counterexample) return [`${verdict}: ${reason}`]
  const { function: name, args, setting, difference } = counterexample
  return [
    `refuted: they differ in ${difference.what}`,
    `  input:  @${name}(${args})`,
    ...setting.map((line) => `          ${line}`),
    `  source: ${difference.source}`,
    `  target: ${difference.target}`,
  ]
}

function positive(option: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined
  if (Number(text) > 0 && Number(text) <= 1e6) return Number(text)
  throw new Error(`${option} takes a number above 0 and up to a million, not '${text}'`)
}
