/** The engine's calls for recording real tools. None starts a command of the page's choosing. */
import * as v from 'valibot'
import type { CommandFacts, Tool } from '../model/recording'
import { count, nothing, returns } from './call'

/** `passes` is what follows `-passes=`. */
const pipeline = v.union([v.object({ level: v.picklist(['O1', 'O2', 'O3']) }), v.object({ passes: v.string() })])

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
  fetchFunctions: returns<void>()(
    v.union([v.object({ names: v.array(v.string()) }), v.object({ filter: v.string() })]),
  ),
  /** The same for the remarks, where `hasRemarks` is false. */
  fetchRemarks: returns<void>()(nothing),
  /** The shell command that prints the module at a step. Null for the input, for machine IR and for built-in steps. */
  commandForStep: returns<string | null>()(v.object({ step: count })),
}
