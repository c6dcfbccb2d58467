import { setFlagsFromString } from 'node:v8'
import { counted, grouped } from '../../shared/display/format'
import { IrFile } from '../service/ir-file'
import type { Diagnostic } from '../text/diagnostics'
import { Exit, say, tell } from './terminal'

const SHOWN = 100

/** Gives the number of errors among them. */
export function showDiagnostics(file: IrFile, diagnostics: readonly Diagnostic[]): number {
  if (diagnostics.length === 0) return 0
  tell(file.format(diagnostics, SHOWN))
  if (diagnostics.length > SHOWN)
    say(`${grouped(diagnostics.length - SHOWN)} more; "irscope verify --json" lists them all`)
  return diagnostics.filter(({ severity }) => severity === 'error').length
}

/** For a command that is little more than reading. */
export function readBriefly(path: string): Promise<IrFile> {
  // It ends before the optimising compiler has caught up, so quick compiles beat deep inlining: by a fifth on SQLite.
  setFlagsFromString('--max-inlined-bytecode-size=60')
  return IrFile.read(path)
}

/** For a command that does what it can with a file that has syntax errors. */
export async function readTolerantly(path: string): Promise<IrFile> {
  const file = await readBriefly(path)
  if (showDiagnostics(file, file.parsed.diagnostics()) > 0) process.exitCode = Exit.No
  return file
}

/** `what` is what the command would do with the module. */
export function requireValid(
  file: IrFile,
  what: 'transformed' | 'checked' | 'run',
  diagnostics = file.parsed.diagnostics(),
): void {
  const errors = showDiagnostics(file, diagnostics)
  if (errors > 0)
    throw new Error(`${file.input.name} has ${counted(errors, 'error')}, and only a valid module is ${what}`)
}
