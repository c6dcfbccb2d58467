import { dialog, type BrowserWindow, type FileFilter, type OpenDialogOptions } from 'electron'
import { join, parse } from 'node:path'
import { REPORT_FORMATS, type ReportFormat } from '../../shared/model/report'

const RECORDING: FileFilter = { name: 'irscope recording', extensions: ['irdb'] }

export async function askForFiles(parent: BrowserWindow, folder: string | undefined): Promise<string[]> {
  const { filePaths } = await dialog.showOpenDialog(parent, {
    defaultPath: folder,
    properties: ['openFile', 'multiSelections'],
    filters: [
      { name: 'LLVM IR and recordings', extensions: ['ll', 'bc', ...RECORDING.extensions] },
      { name: 'Pass logs', extensions: ['log', 'txt'] },
      { name: 'All files', extensions: ['*'] },
    ],
  })
  return filePaths
}

export async function askForFolder(parent: BrowserWindow, folder: string | undefined): Promise<string[]> {
  const options = { title: 'Open a Folder of Dumps', defaultPath: folder }
  return (await dialog.showOpenDialog(parent, { ...options, properties: ['openDirectory'] })).filePaths
}

/** One file or folder; null if the user cancels. */
export async function askForPath(parent: BrowserWindow, options: OpenDialogOptions): Promise<string | null> {
  const { filePaths } = await dialog.showOpenDialog(parent, { properties: ['openFile'], ...options })
  return filePaths.at(0) ?? null
}

export async function askAboutNotes(parent: BrowserWindow, name: string): Promise<'save' | 'discard' | 'cancel'> {
  const { response } = await dialog.showMessageBox(parent, {
    type: 'question',
    message: `Save your bookmarks and notes on ${name}?`,
    detail: 'They are kept in the recording, and are lost unless you save it.',
    buttons: ['Save Recording…', 'Discard', 'Cancel'],
    defaultId: 0,
    cancelId: 2,
  })
  return (['save', 'discard', 'cancel'] as const)[response]
}

/** `reason` goes after the file's name. */
export async function askToReplace(parent: BrowserWindow, name: string, reason: string): Promise<boolean> {
  const { response } = await dialog.showMessageBox(parent, {
    type: 'warning',
    message: `${name} ${reason}. Replace it?`,
    detail: 'What it holds now will be lost.',
    buttons: ['Cancel', 'Replace'],
    defaultId: 0,
    cancelId: 0,
  })
  return response === 1
}

/** `stem` is the suggested path without its ending. Gives null if the user cancels. */
export function askWhereToSave(parent: BrowserWindow, stem: string): Promise<string | null> {
  return askForTarget(parent, 'Save Recording As', stem, [RECORDING])
}

export function askWhereToExport(parent: BrowserWindow, stem: string, format: ReportFormat): Promise<string | null> {
  const { title, endings } = REPORT_FORMATS[format]
  return askForTarget(parent, 'Export Report', stem, [{ name: `${title} report`, extensions: endings }])
}

/** `name` comes from the page, and may hold any function's name. */
export function askWhereToWrite(parent: BrowserWindow, folder: string, name: string): Promise<string | null> {
  const { name: stem, ext } = parse(name.replace(/[^\w.+-]+/g, '_').slice(-100))
  const ending = ext.slice(1) || 'txt'
  return askForTarget(parent, 'Save As', join(folder, stem), [{ name: ending.toUpperCase(), extensions: [ending] }])
}

async function askForTarget(
  parent: BrowserWindow,
  title: string,
  stem: string,
  filters: FileFilter[],
): Promise<string | null> {
  const { canceled, filePath } = await dialog.showSaveDialog(parent, {
    title,
    filters,
    defaultPath: `${stem}.${filters[0].extensions[0]}`,
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  })
  return canceled ? null : filePath
}
