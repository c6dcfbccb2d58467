import type { BirpcReturn } from 'birpc'
import { app, BrowserWindow, clipboard, dialog, nativeTheme } from 'electron'
import { writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'

import type { AppState, Menus } from '../../shared/api/app'
import type { AppEvents } from '../../shared/channels'
import type { Status } from '../../shared/model/timeline'
import { isUnchanged, type Keepsake } from '../service/recovery'
import { askAboutNotes, askForFiles, askForFolder } from './dialogs'
import { Engine } from './engine'
import { askToReadSource, chooseOther } from './other-files'
import { connectPage, type PageHandlers } from './page-link'
import { recordingHandlers } from './recording-calls'
import { createWindow, zoom } from './frame'
import { showMenus } from './menu'
import { carryOn, restartEngine } from './restart'
import { isScratch, makeScratch } from './scratch'
import { PAGE_URL } from './security'
import { remember, settings } from './settings'
import { type Unsaved, UnsavedFile } from './unsaved'
import { watchForChanges } from './watch'
import { WindowWrites } from './writes'

const RECENT_FILES = 12
const SAMPLE_FOLDER = join(import.meta.dirname, '..', '..', 'resources', 'samples')
/** Until the page has declared the menus. A bar that came later would move the page. */
const FIRST_MENUS: Menus = [{ label: 'File', sections: [[]] }]

const windows = new Set<DocumentWindow>()
/** The menus act on it. */
let active: DocumentWindow | undefined

/** A path, or text that was pasted. */
type Source = string | { text: string }

/** A window, the engine behind it, and the file that they have open. */
export class DocumentWindow {
  private readonly window: BrowserWindow
  private readonly page: BirpcReturn<AppEvents>
  private readonly engine: Engine
  private status: Status = { document: null, job: null, revision: 0, generation: 0, error: null }
  private path: string | null = null
  /** Where the command ran, if the document is its recording and so has no file. */
  private recordedIn: string | undefined
  private opening: string | null = null
  private crashesSinceOpen = 0
  private readonly writes: WindowWrites
  private menus = FIRST_MENUS
  private changedOnDisk = false
  private stopWatching = (): void => {}

  constructor(
    source?: Source,
    scratch = makeScratch(),
    private readonly unsaved = new UnsavedFile(),
  ) {
    // The engine comes first, so that it reads the file while the window is being made.
    this.engine = new Engine(
      scratch,
      { statusChanged: (status) => (this.status = status), keep: (keepsake) => this.keep(keepsake) },
      (cause) => void this.recover(cause).catch(alreadyShown),
    )
    if (source) void this.open(source)
    this.window = createWindow()
    this.writes = new WindowWrites({
      window: this.window,
      control: () => this.engine.control,
      name: () => this.status.document?.name,
      folder: () => this.folder(),
      input: () => this.path,
    })
    this.page = connectPage(this.window.webContents, this.engine, this.handlers())

    windows.add(this)
    if (active) this.menus = active.menus
    this.activate()
    this.window.on('focus', () => this.activate())
    this.window.on('close', (event) => {
      if (!this.status.document?.unsavedNotes) return
      event.preventDefault()
      void this.mayDiscard().then((may) => may && this.window.destroy())
    })
    this.window.on('closed', () => {
      windows.delete(this)
      if (active === this) active = [...windows].at(-1)
      this.stopWatching()
      this.engine.stop(this.writes.done)
    })
    void this.window.loadURL(PAGE_URL)
  }

  /** Brings back a window of an app that was killed. Gives the file that it shows, unless that has changed since. */
  static async restore(file: UnsavedFile): Promise<string | null> {
    const unsaved = file.adopt(makeScratch())
    return new DocumentWindow(undefined, unsaved.scratch, file).takeUp(unsaved)
  }

  private async takeUp({ keepsake, path, recordedIn }: Unsaved): Promise<string | null> {
    this.path = path
    this.recordedIn = recordedIn
    this.engine.keep(keepsake)
    const crash = { cause: 'irscope was stopped with unsaved notes.', status: this.status, path, opening: null }
    if (!(await carryOn(this.engine, keepsake, crash))) this.leaveFile()
    if (!this.path || !windows.has(this)) return null
    this.watch(this.path)
    if (isUnchanged(keepsake)) return path
    if (keepsake.stamp !== null) void this.setChangedOnDisk(true)
    return null
  }

  private keep(keepsake: Keepsake | null): void {
    const { path, recordedIn, engine } = this
    this.unsaved.write(keepsake?.unsavedNotes ? { keepsake, scratch: engine.scratch, path, recordedIn } : null)
  }

  /** The first file replaces the present one, and each other gets a window. */
  private async choose(ask: typeof askForFiles): Promise<void> {
    const [first, ...others] = await ask(this.window, this.folder())
    if (first) void this.replaceWith(first)
    for (const path of others) new DocumentWindow(path)
  }

  /** Where dialogs start. */
  private folder(): string | undefined {
    if (!this.path && this.recordedIn) return this.recordedIn
    const near = this.path && !isTemporary(this.path) ? this.path : settings().recent.at(0)
    return near && dirname(near)
  }

  private async replaceWith(path: string | null | undefined): Promise<void> {
    if (path && (await this.mayDiscard())) await this.open(path)
  }

  private async mayDiscard(): Promise<boolean> {
    if (!this.status.document?.unsavedNotes) return true
    const answer = await askAboutNotes(this.window, this.status.document.name)
    if (answer !== 'save') return answer === 'discard'
    return this.saveAs().then(Boolean, (error: Error) => {
      dialog.showErrorBox('The recording was not saved', error.message)
      return false
    })
  }

  private async open(source: Source): Promise<void> {
    const path = typeof source === 'string' ? source : join(this.engine.scratch, 'pasted.ll')
    if (typeof source !== 'string') await writeFile(path, source.text)
    this.crashesSinceOpen = 0
    // The page must hear this before it gets the new document, which it would otherwise reload again.
    if (this.changedOnDisk && path === this.path) await this.setChangedOnDisk(false)
    this.opening = path
    const isOpen = await this.engine.control.open(path).catch(alreadyShown)
    this.opening = null
    if (!isOpen || !windows.has(this)) return
    this.path = path
    this.watch(path)
    this.addRecent(path)
  }

  private async closeFile(): Promise<void> {
    if (!(await this.mayDiscard())) return
    this.leaveFile()
    await this.engine.control.close()
  }

  private leaveFile(): void {
    this.stopWatching()
    this.path = null
    this.recordedIn = undefined
    this.changedOnDisk = false
    DocumentWindow.change({})
  }

  private watch(path: string): void {
    this.stopWatching()
    this.changedOnDisk = false
    this.stopWatching = watchForChanges(path, () => void this.setChangedOnDisk(true))
  }

  private async setChangedOnDisk(changed: boolean): Promise<void> {
    this.changedOnDisk = changed
    await this.page.appStateChanged(this.appState())
  }

  private addRecent(path: string): void {
    const recent = new Set(isTemporary(path) ? settings().recent : [path, ...settings().recent])
    DocumentWindow.change({ recent: [...recent].slice(0, RECENT_FILES) })
  }

  private static change(change: Parameters<typeof remember>[0]): void {
    remember(change)
    nativeTheme.themeSource = settings().theme
    for (const window of windows) void window.page.appStateChanged.asEvent(window.appState())
    active?.activate()
  }

  private appState(): AppState {
    return { theme: settings().theme, recent: settings().recent, changedOnDisk: this.changedOnDisk }
  }

  private activate(): void {
    active = [...windows].find((window) => window === this)
    showMenus(this.menus, {
      command: (index) => void (active ?? new DocumentWindow()).page.menu.asEvent(index),
      openRecent: (index) => void (active ?? new DocumentWindow()).replaceWith(settings().recent.at(index)),
    })
  }

  private async openClipboard(): Promise<void> {
    const text = await Promise.resolve(clipboard.readText())
    if (!text.trim()) throw new Error('The clipboard holds no text. Copy some IR first.')
    if (this.status.document) new DocumentWindow({ text })
    else await this.open({ text })
  }

  private async saveAs(): Promise<string | null> {
    const target = await this.writes.recording()
    if (!target) return null
    // Saving over the open recording is no change from outside.
    if (target === this.path) this.watch(target)
    this.addRecent(target)
    return target
  }

  private async recover(cause: string): Promise<void> {
    const { status, path, opening } = this
    const crash = { cause, status, path, opening, isRepeated: ++this.crashesSinceOpen > 1 }
    const isBack = await restartEngine(this.window, this.engine, crash, () => void this.page.engineRestarted.asEvent())
    if (!isBack) this.leaveFile()
  }

  private handlers(): PageHandlers {
    return {
      ...recordingHandlers({
        window: this.window,
        control: () => this.engine.control,
        folder: () => this.folder(),
        mayDiscard: () => this.mayDiscard(),
        recorded: (folder) => {
          this.leaveFile()
          this.recordedIn = folder
        },
        write: (ask, writeTo) => this.writes.write(ask, writeTo),
      }),
      appState: () => this.appState(),
      setMenus: (menus) => {
        this.menus = menus
        active?.activate()
      },
      chooseTheme: (theme) => DocumentWindow.change({ theme }),
      zoom,
      toggleFullScreen: () => this.window.setFullScreen(!this.window.isFullScreen()),
      newWindow: () => void new DocumentWindow(),
      closeWindow: () => this.window.close(),
      quit: () => app.quit(),
      chooseFile: () => this.choose(askForFiles),
      openFolder: () => this.choose(askForFolder),
      openRecent: (index) => this.replaceWith(settings().recent.at(index)),
      clearRecent: () => DocumentWindow.change({ recent: [] }),
      openSample: (file) => this.replaceWith(join(SAMPLE_FOLDER, file)),
      openDropped: (path) => this.replaceWith(path),
      openClipboard: () => this.openClipboard(),
      closeFile: () => this.closeFile(),
      reload: () => this.replaceWith(this.path),
      saveAs: () => this.saveAs(),
      exportReport: (options) => this.writes.report(options),
      saveFile: ({ name, content }) => this.writes.text(name, content),
      copyText: (text) => clipboard.writeText(text),
      chooseOther: () => chooseOther(this.window, this.engine.control, this.folder()),
      allowSource: (source) => askToReadSource(this.window, this.engine.control, source),
    }
  }
}

/** Samples and pasted text are no files of the user's. */
const isTemporary = (path: string): boolean => dirname(path) === SAMPLE_FOLDER || isScratch(dirname(path))

/** The death of an engine reaches the page through the next one's status. */
function alreadyShown(): void {}
