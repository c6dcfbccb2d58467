/** Prints a report in a hidden window that runs no script, stores nothing, and can load only that one page. */
import { app, BrowserWindow, session } from 'electron'
import { randomUUID } from 'node:crypto'
import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { PRINT_JOB } from '../../shared/model/report'
import { lockDown, SCHEME } from './security'

const ADDRESS = `${SCHEME}://app/report`
const HEADERS = {
  'Content-Type': 'text/html; charset=utf-8',
  'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'",
}
const FOOTER = `<div style="width: 100%; font: 8px sans-serif; text-align: center">
  <span class="title"></span> · <span class="pageNumber"></span> of <span class="totalPages"></span></div>`

export async function printPdf(html: string): Promise<Uint8Array> {
  const own = session.fromPartition(randomUUID())
  own.protocol.handle(SCHEME, ({ url }) => new Response(url === ADDRESS ? html : null, { headers: HEADERS }))
  // With no display, only an offscreen window can be made.
  const webPreferences = { session: own, sandbox: true, javascript: false, spellcheck: false, offscreen: true }
  const window = new BrowserWindow({ show: false, webPreferences })
  try {
    await window.loadURL(ADDRESS)
    return await window.webContents.printToPDF({
      pageSize: 'A4',
      printBackground: true,
      displayHeaderFooter: true,
      headerTemplate: '<span></span>',
      footerTemplate: FOOTER,
    })
  } finally {
    window.destroy()
    own.protocol.unhandle(SCHEME)
  }
}

/** In place of the app's usual start, for the command line. */
export async function printJob(folder: string): Promise<void> {
  app.setPath('userData', join(folder, 'profile'))
  app.disableHardwareAcceleration()
  lockDown()
  // Or the app would quit before the file is written.
  app.on('window-all-closed', () => {})
  try {
    await app.whenReady()
    await writeFile(join(folder, PRINT_JOB.pdf), await printPdf(await readFile(join(folder, PRINT_JOB.page), 'utf8')))
    app.exit(0)
  } catch {
    app.exit(1)
  }
}
