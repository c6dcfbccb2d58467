import { extractFrom, replaceIn } from '../service/editing'
import { IrFile } from '../service/ir-file'
import { diagnose } from '../service/problems'
import { finish } from '../service/work'
import { requireValid } from './diagnostics'
import { showProgress, write } from './terminal'

export async function extract(path: string, options: { function: string }): Promise<void> {
  const file = await IrFile.read(path)
  requireValid(file, 'transformed')
  requireValid(file, 'transformed', extractFrom(file.module, file.definition(options.function)))
  write(file.print())
}

export async function replace(
  path: string,
  old: string,
  replacement: string,
  options: { function?: string },
): Promise<void> {
  const file = await IrFile.read(path)
  requireValid(file, 'transformed', finish(diagnose(file.parsed), showProgress))
  const definitions = file.module.definitions()
  const only = definitions.length === 1 ? definitions[0] : null
  replaceIn(file.module, options.function === undefined ? only : file.definition(options.function), old, replacement)
  write(file.print())
}
