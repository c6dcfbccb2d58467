/** The calls for recording real tools. Those that can start a command of the page's choosing ask the user first. */
import * as v from 'valibot'
import type { CommandFacts, CompileCommand, Tool } from '../recording'
import { count, nothing, returns } from './call'

const names = v.array(v.string())
const stepQuery = v.object({ step: count })

/** `passes` is what follows `-passes=`. */
const pipeline = v.union([v.object({ level: v.picklist(['O1', 'O2', 'O3']) }), v.object({ passes: v.string() })])
export type RealPipeline = v.InferOutput<typeof pipeline>

export const recordingCalls = {
  /** Those set in Settings, and then those on the PATH, newest first. */
  tools: returns<Tool[]>()(nothing),
  /**
   * Runs an `opt` of `tools` (named by its `path`; any other is refused) on the open file, and shows that recording in
   * place of the present one. It resolves once the job has started. With null, the built-in passes come back.
   */
  recordPipeline: returns<void>()(v.nullable(v.object({ tool: v.string(), pipeline }))),
  /** Null unless the open document was recorded from a command. */
  recordedCommand: returns<CommandFacts | null>()(nothing),
  /**
   * Runs the command again, as a job, for the dumps of these functions or of all that the function list's filter
   * matches. It waits for a job under way, skips what is there, and resolves at the end. Rejects unless `trusted`.
   */
  fetchFunctions: returns<void>()(v.union([v.object({ names }), v.object({ filter: v.string() })])),
  /** The same for the remarks, where `hasRemarks` is false. */
  fetchRemarks: returns<void>()(nothing),
  /** The shell command that prints the module at a step. Null for the input, for machine IR and for built-in steps. */
  commandForStep: returns<string | null>()(stepQuery),
}

/** Answered by the main process. Each gives false or null if the user declined. */
export const recordingAppCalls = {
  /** The folder in which `recordCommand` will run, after letting the user change it if `choose` is set. */
  recordingFolder: returns<string>()(v.object({ choose: v.boolean() })),
  /** Shows the command and its folder, and runs it if the user agrees. `command` is split as a shell would split it. */
  recordCommand: returns<boolean>()(v.object({ command: v.string(), functions: names })),
  /** Lets the user choose a compile_commands.json. */
  chooseCompileCommands: returns<CompileCommand[] | null>()(nothing),
  /** Records an entry of the file that was last chosen, after showing it. */
  recordEntry: returns<boolean>()(v.object({ index: count, functions: names })),
  /** Shows the open recording's command, and asks whether it may be run. */
  trustCommand: returns<boolean>()(nothing),
  /** Lets the user choose a tool to add to the settings. */
  addTool: returns<boolean>()(nothing),
  removeTool: returns<void>()(v.object({ path: v.string() })),
  /** The whole module at a step, to a file that the user names (whose path it gives) or to the clipboard. */
  saveModule: returns<string | null>()(stepQuery),
  copyModule: returns<void>()(stepQuery),
}
