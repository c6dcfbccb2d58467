import { existsSync } from 'node:fs'
import { launchWindow } from '../app/launch'

export async function openWindow(files: string[]): Promise<void> {
  const missing = files.find((file) => !existsSync(file))
  if (missing === '-') throw new Error('the window cannot read standard input; save it to a file first')
  if (missing !== undefined) throw new Error(`${missing}: no such file or command; "irscope --help" lists the commands`)
  process.exitCode = await launchWindow(files)
}
