/** The entry of Electron's main process. */
import { app, BrowserWindow, nativeTheme } from 'electron'
import { resolve } from 'node:path'
import { PRINT_JOB } from '../../shared/model/report'
import { DocumentWindow } from './document-window'
import { enginesEnded } from './engine'
import { printJob } from './pdf'
import { sweepScratch } from './scratch'
import { lockDown } from './security'
import { settings } from './settings'
import { UnsavedFile } from './unsaved'

/** The arguments, less Chromium's switches and, when the stock runtime runs us, the app's own folder. */
function filesToOpen(): string[] {
  const words = process.argv.slice(1).filter((word) => !word.startsWith('-'))
  return words.slice(process.defaultApp ? 1 : 0).map((file) => resolve(file))
}

async function openWindows(files: string[]): Promise<void> {
  await app.whenReady()
  if (files.length === 0) new DocumentWindow()
  for (const file of files) new DocumentWindow(file)
}

/** The windows of an app that was killed come first, and a file that one of them shows gets no second one. */
async function openFirstWindows(files: string[]): Promise<void> {
  await app.whenReady()
  // The page follows through `prefers-color-scheme`.
  nativeTheme.themeSource = settings().theme
  const restoring = UnsavedFile.left().map((file) => DocumentWindow.restore(file).catch(console.error))
  // Those windows have taken their files by now.
  sweepScratch()
  const shown = await Promise.all(restoring)
  const others = files.filter((file) => !shown.includes(file))
  if (others.length > 0 || BrowserWindow.getAllWindows().length === 0) await openWindows(others)
}

function start(files: string[]): void {
  lockDown()
  app.on('second-instance', (_event, _argv, _folder, files) => void openWindows(files as string[]))
  app.on('open-file', (event, file) => {
    event.preventDefault()
    void openWindows([file])
  })
  app.on('activate', () => {
    if (BrowserWindow.getAllWindows().length === 0) void openWindows([])
  })
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit()
  })
  app.on('will-quit', (event) => {
    event.preventDefault()
    void enginesEnded().then(() => app.exit())
  })
  void openFirstWindows(files)
}

// Two processes cannot share the page's storage, so a later start hands its files to the first.
const files = filesToOpen()
if (app.commandLine.hasSwitch(PRINT_JOB.switch)) void printJob(app.commandLine.getSwitchValue(PRINT_JOB.switch))
else if (app.requestSingleInstanceLock(files)) start(files)
else app.quit()
