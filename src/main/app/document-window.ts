import { type BirpcReturn, createBirpc } from 'birpc'
import { BrowserWindow, clipboard, dialog, screen } from 'electron'
import { writeFile } from 'node:fs/promises'
import { basename, dirname, join, parse } from 'node:path'
import * as v from 'valibot'
import icon from '../../../resources/icons/irscope.png?asset'
import { type AppApi, appCalls, type MenuCommand } from '../../shared/api'
import { APP_CHANNEL, type AppEvents, NO_TIMEOUT, PORT_CHANNEL } from '../../shared/channels'
import type { Status } from '../../shared/timeline'
import { askToReadSource, chooseOther } from './comparing'
import { askForFiles, askWhereToExport, askWhereToSave, askWhereToWrite } from './dialogs'
import { Engine } from './engine'
import { recordingHandlers } from './recording-calls'
import { isFromPage, PAGE_PREFERENCES, PAGE_URL } from './security'
import { backgroundColor } from './theme'
import { validated } from './validate'

const windows = new Map<number, DocumentWindow>()

/** A window, the engine behind it, and the file that they have open. */
export class DocumentWindow {
  private readonly window: BrowserWindow
  private readonly page: BirpcReturn<AppEvents>
  private engine: Engine
  private status: Status = { document: null, job: null, revision: 0, generation: 0, error: null }
  private path: string | null = null
  /** Where the command ran, if the document is its recording and so has no file. */
  private recordedIn: string | undefined
  private crashesSinceOpen = 0
  /** Settles when the files that the user asked for have been written. */
  private writing: Promise<unknown> = Promise.resolve()

  static withId(id: number | undefined): DocumentWindow | undefined {
    return id === undefined ? undefined : windows.get(id)
  }

  constructor(path?: string) {
    // The engine comes first, so that it reads the file while the window is being made.
    this.engine = this.startEngine()
    if (path) void this.open(path)
    this.window = createWindow()
    this.page = this.connectPage()

    const { id } = this.window
    windows.set(id, this)
    this.window.on('closed', () => {
      windows.delete(id)
      void this.engine.stop(this.writing)
    })
    void this.window.loadURL(PAGE_URL)
  }

  /** The first file replaces the present one, and each other gets a window. */
  async chooseFiles(): Promise<void> {
    const [first, ...others] = await askForFiles(this.window, this.folder())
    if (first) void this.open(first)
    for (const path of others) new DocumentWindow(path)
  }

  tellPage(command: MenuCommand): void {
    void this.page.menu.asEvent(command)
  }

  private folder(): string | undefined {
    return this.path ? dirname(this.path) : this.recordedIn
  }

  private async open(path: string): Promise<void> {
    this.crashesSinceOpen = 0
    if (await this.engine.control.open(path).catch(alreadyShown)) this.path = path
  }

  private startEngine(): Engine {
    return new Engine({ statusChanged: (status) => (this.status = status) }, (exitCode) => this.recover(exitCode))
  }

  /** The file may be what kills the engine, so it is opened again only once. */
  private recover(exitCode: number): void {
    const stopped = `The engine stopped unexpectedly (exit code ${exitCode}).`
    if (++this.crashesSinceOpen > 2) {
      dialog.showErrorBox('irscope cannot go on', `${stopped} It does not stay up, even with no file open.`)
      return this.window.close()
    }
    const path = this.crashesSinceOpen === 1 ? (this.status.document?.savedAs ?? this.path) : null
    const outcome = path
      ? `${basename(path)} was opened again; unsaved steps are lost.`
      : 'It was restarted with no file.'
    this.path = path
    this.engine = this.startEngine()
    this.engine.control.takeOver(this.status, `${stopped} ${outcome}`, path).catch(alreadyShown)
    void this.page.engineRestarted.asEvent()
  }

  private connectPage(): BirpcReturn<AppEvents> {
    const contents = this.window.webContents
    const handlers: AppApi = {
      ...recordingHandlers({
        window: this.window,
        control: () => this.engine.control,
        folder: () => this.folder(),
        recorded: (folder) => ([this.path, this.recordedIn] = [null, folder]),
        write: (ask, writeTo) => this.write(ask, writeTo),
      }),
      chooseFile: () => this.chooseFiles(),
      saveAs: () => this.write(askWhereToSave, (path) => this.engine.control.saveAs(path)),
      exportReport: (options) =>
        this.write(askWhereToExport, (path) => this.engine.control.exportReport(path, options)),
      saveFile: ({ name, content }) =>
        this.write(
          (window, stem) => askWhereToWrite(window, dirname(stem), name),
          (path) => writeFile(path, content),
        ),
      copyText: (text) => clipboard.writeText(text),
      chooseOther: () => chooseOther(this.window, this.engine.control, this.folder()),
      allowSource: (source) => askToReadSource(this.window, this.engine.control, source),
    }
    const calls = validated(
      { ...appCalls, openDropped: { schema: v.string() } },
      { ...handlers, openDropped: (path: string) => this.open(path) },
    )
    contents.ipc.on(PORT_CHANNEL, (event) => {
      if (isFromPage(event) && event.ports[0]) this.engine.servePage(event.ports[0])
    })
    return createBirpc(calls, {
      post: (message) => contents.isDestroyed() || contents.send(APP_CHANNEL, message),
      on: (receive) => contents.ipc.on(APP_CHANNEL, (event, message) => isFromPage(event) && receive(message)),
      timeout: NO_TIMEOUT,
    })
  }

  private async write(ask: typeof askWhereToSave, writeTo: (path: string) => Promise<void>): Promise<string | null> {
    const [folder, document] = [this.folder(), this.status.document]
    if (folder === undefined || !document) throw new Error('Open a file first.')
    const target = await ask(this.window, join(folder, parse(document.name).name))
    if (target === null) return null
    const written = writeTo(target)
    this.writing = Promise.allSettled([this.writing, written])
    await written
    return target
  }
}

/** The death of an engine reaches the page through the next one's status. */
function alreadyShown(): void {}

function createWindow(): BrowserWindow {
  const room = screen.getPrimaryDisplay().workAreaSize
  const window = new BrowserWindow({
    title: 'irscope',
    icon,
    width: Math.min(1500, room.width),
    height: Math.min(940, room.height),
    minWidth: 800,
    minHeight: 500,
    backgroundColor: backgroundColor(),
    webPreferences: PAGE_PREFERENCES,
  })
  // The engine holds the work, so a new page carries on where a crashed one was.
  window.webContents.once('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit') window.reload()
  })
  return window
}
