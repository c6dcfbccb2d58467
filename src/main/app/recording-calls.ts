/** The native dialogs around real tools. Text that the page shows could be forged, so consent is asked here. */
import { type BrowserWindow, clipboard, dialog, type OpenDialogOptions } from 'electron'
import { dirname, parse, resolve } from 'node:path'
import type { AppApi } from '../../shared/api'
import type { recordingAppCalls } from '../../shared/api/recording-app'
import type { CulpritRequest } from '../../shared/model/culprit'
import type { Command, CommandFacts } from '../../shared/model/recording'
import { addTool, commandText, readCompileCommands, removeTool, splitCommand, visible } from '../service/record/setup'
import { askForPath, askWhereToWrite } from './dialogs'
import type { WindowWrites } from './writes'

/** The engine's side, which the page cannot reach. */
export interface RecordingControl {
  record(command: Command, functions: string[]): Promise<void>
  recordedCommand(): Promise<CommandFacts | null>
  trust(): Promise<void>
  findCulprit(request: CulpritRequest): Promise<boolean>
  moduleText(step: number): Promise<string>
  saveModule(path: string, step: number): Promise<void>
}

interface Host {
  window: BrowserWindow
  control(): RecordingControl
  /** That of the open document. */
  folder(): string | undefined
  /** Whether the open document may go. It asks if that has unsaved notes. */
  mayDiscard(): Promise<boolean>
  /** A command that ran in this folder has become the open document. */
  recorded(folder: string): void
  write: WindowWrites['write']
}

export function recordingHandlers(host: Host): Pick<AppApi, keyof typeof recordingAppCalls> {
  const { window, control } = host

  const choose = (options: OpenDialogOptions): Promise<string | null> =>
    askForPath(window, { defaultPath: host.folder(), ...options })

  async function trustCommand(): Promise<boolean> {
    const facts = await control().recordedCommand()
    if (!facts) return false
    const question = 'This recording was made elsewhere. Run its command here?'
    const warning = 'A compiler’s options can load and run any code. Agree only if you trust whoever made it.'
    if (!(await agrees(window, question, facts.command, facts.folder, warning))) return false
    // Another file may have been opened while the question stood.
    const now = await control().recordedCommand()
    if (now?.command !== facts.command || now.folder !== facts.folder) return false
    await control().trust()
    return true
  }

  /** Only the engine can tell whether a module is stored or takes a rerun. It refuses one that lacks consent. */
  async function askingIfRefused<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work()
    } catch (error) {
      if ((await control().recordedCommand())?.trusted === false && (await trustCommand())) return work()
      throw error
    }
  }

  return {
    startingFolder: () => host.folder() ?? process.cwd(),
    chooseFolder: () => choose({ title: 'Folder to Run In', properties: ['openDirectory'] }),

    async chooseCompileCommands() {
      const filters = [{ name: 'Compilation database', extensions: ['json'] }]
      const path = await choose({ title: 'Open compile_commands.json', properties: ['openFile'], filters })
      if (path === null) return null
      return readCompileCommands(path).map(({ words, ...place }) => ({ ...place, command: commandText(words) }))
    },

    async recordCommand({ command, folder, functions }) {
      const typed = { words: splitCommand(command), folder: resolve(folder) }
      const warning = 'It writes its output files as it always does.'
      if (!(await agrees(window, 'Run this command?', commandText(typed.words), typed.folder, warning))) return false
      if (!(await host.mayDiscard())) return false
      await control().record(typed, functions)
      host.recorded(typed.folder)
      return true
    },

    trustCommand,

    async findCulpritByTest({ test, ...search }) {
      const words = splitCommand(test)
      const facts = await control().recordedCommand()
      if (!facts) throw new Error('A test needs a recorded command, which can be run again.')
      if (!facts.trusted && !(await trustCommand())) return false
      const warning = 'It runs many times, each time on what the compiler makes with fewer passes.'
      if (!(await agrees(window, 'Run this test?', commandText(words), facts.folder, warning))) return false
      return control().findCulprit({ ...search, test: words, folder: facts.folder })
    },

    async addTool() {
      const path = await choose({ title: 'Add opt, llc, clang or rustc', properties: ['openFile', 'noResolveAliases'] })
      if (path !== null) addTool(path)
      return path !== null
    },
    removeTool,

    saveModule: (step) =>
      host.write(
        (_window, stem) => askWhereToWrite(window, dirname(stem), `${parse(stem).base}.step-${step}.ll`),
        (path) => askingIfRefused(() => control().saveModule(path, step)),
      ),
    copyModule: async (step) => clipboard.writeText(await askingIfRefused(() => control().moduleText(step))),
  }
}

async function agrees(
  window: BrowserWindow,
  message: string,
  command: string,
  folder: string,
  warning: string,
): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    title: 'irscope',
    message,
    detail: `${visible(command)}\n\nin ${visible(folder)}\n\n${warning}`,
    buttons: ['Cancel', 'Run'],
    defaultId: 0,
    cancelId: 0,
  })
  return response === 1
}
