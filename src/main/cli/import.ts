import { counted } from '../../shared/display/format'
import { importToFile } from '../service/import/import-to-file'
import { checkSaveName } from './options'
import { asTask } from './task'
import { say } from './terminal'

export async function importLog(path: string, { save, force }: { save: string; force?: boolean }): Promise<void> {
  checkSaveName(save)
  const destination = { path: save, kind: 'recording', input: path, force } as const
  const { steps, notices } = await asTask((task) => importToFile(path, destination, task))
  for (const notice of notices) say(notice)
  if (process.stderr.isTTY) say(`saved ${counted(steps, 'step')}; "irscope ${save}" shows them`)
}
