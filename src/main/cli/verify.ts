import { counted } from '../../shared/display/format'
import { diagnose, toProblems } from '../service/problems'
import { finish } from '../service/work'
import { readBriefly, showDiagnostics } from './diagnostics'
import { Exit, say, showProgress, writeJson } from './terminal'

export async function verify(path: string, { json }: { json?: boolean }): Promise<void> {
  const file = await readBriefly(path)
  const diagnostics = finish(diagnose(file.parsed), showProgress)
  const valid = diagnostics.every(({ severity }) => severity !== 'error')
  if (!valid) process.exitCode = Exit.No
  if (json) return writeJson({ valid, problems: toProblems(file.parsed, diagnostics) })
  const errors = showDiagnostics(file, diagnostics)
  if (!valid) say(`${file.input.name} has ${counted(errors, 'error')}`)
}
