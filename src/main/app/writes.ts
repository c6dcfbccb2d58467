import { app, type BrowserWindow } from 'electron'
import { basename, dirname, join, parse } from 'node:path'
import type { ReportOptions } from '../../shared/api'
import { writeText } from '../service/output'
import { askToReplace, askWhereToExport, askWhereToSave, askWhereToWrite } from './dialogs'
import type { EngineControl } from './engine-process'

interface WritingHost {
  window: BrowserWindow
  control(): Pick<EngineControl, 'saveAs' | 'exportReport'>
  /** Of the open document. */
  name(): string | undefined
  /** Where dialogs start. */
  folder(): string | undefined
  /** The open file, which text never replaces. */
  input(): string | null
}

/** The files that a window writes. Each call asks where, and gives the path, or null if the user cancels. */
export class WindowWrites {
  /** Settles when all that was asked for so far has been written. */
  done: Promise<unknown> = Promise.resolve()

  constructor(private readonly host: WritingHost) {}

  async recording(): Promise<string | null> {
    const { window, control } = this.host
    let isDeclined = false
    const target = await this.write(askWhereToSave, async (path) => {
      const reason = await control().saveAs(path, false)
      if (reason === null) return
      isDeclined = !(await askToReplace(window, basename(path), reason))
      if (!isDeclined) await control().saveAs(path, true)
    })
    return isDeclined ? null : target
  }

  report(options: ReportOptions): Promise<string | null> {
    return this.write(
      (window, stem) => askWhereToExport(window, stem, options.format),
      (path) => this.host.control().exportReport(path, options),
    )
  }

  text(name: string, content: string | Uint8Array): Promise<string | null> {
    return this.write(
      (window, stem) => askWhereToWrite(window, dirname(stem), name),
      async (path) => writeText({ path, input: this.host.input() }, content),
    )
  }

  async write(ask: typeof askWhereToSave, writeTo: (path: string) => Promise<void>): Promise<string | null> {
    const name = this.host.name()
    if (name === undefined) throw new Error('Open a file first.')
    const target = await ask(this.host.window, join(this.host.folder() ?? app.getPath('home'), parse(name).name))
    if (target === null) return null
    const written = writeTo(target)
    this.done = Promise.allSettled([this.done, written])
    await written
    return target
  }
}
