/** The main process's calls for recording real tools. The page alone can never start a command: the user is asked. */
import * as v from 'valibot'
import { count, nothing, returns } from './call'
import { culpritSearch } from './verdicts'

/** `command` is split as a shell would split it. */
const typedCommand = v.object({ command: v.string(), folder: v.string() })
export type TypedCommand = v.InferOutput<typeof typedCommand>

export interface CompileEntry extends TypedCommand {
  file: string
}

/** Each gives false or null if the user declines. */
export const recordingAppCalls = {
  /** That of the open file, or else the one that irscope was started in. */
  startingFolder: returns<string>()(nothing),
  chooseFolder: returns<string | null>()(nothing),
  chooseCompileCommands: returns<CompileEntry[] | null>()(nothing),
  /** Shows the command and its folder, and records it if the user agrees, with the dumps of `functions` at least. */
  recordCommand: returns<boolean>()(v.object({ ...typedCommand.entries, functions: v.array(v.string()) })),
  /** Shows the open recording's command, and asks whether it may be run again. */
  trustCommand: returns<boolean>()(nothing),
  /** Shows the test, which runs in the recorded command's folder, and does `findCulprit` by it if the user agrees. */
  findCulpritByTest: returns<boolean>()(v.object({ ...culpritSearch.entries, test: v.string() })),
  addTool: returns<boolean>()(nothing),
  removeTool: returns<void>()(v.string()),
  /** The whole module after a step, to a file that the user names (whose path it gives) or to the clipboard. */
  saveModule: returns<string | null>()(count),
  copyModule: returns<void>()(count),
}
