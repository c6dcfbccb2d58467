import { counted } from '../../shared/display/format'
import { importToFile } from '../service/import/import-to-file'
import { checkSaveName } from './save'
import { say, showProgress } from './terminal'

export async function importLog(path: string, { save, force }: { save: string; force?: boolean }): Promise<void> {
  checkSaveName(save)
  const { steps, notices } = await importToFile(
    path,
    { path: save, kind: 'recording', input: path, force },
    showProgress,
  )
  for (const notice of notices) say(notice)
  if (process.stderr.isTTY) say(`saved ${counted(steps, 'step')}; "irscope ${save}" shows them`)
}
