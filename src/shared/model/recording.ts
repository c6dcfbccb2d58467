/** Real tools, and what is known of a recorded command. */

export type ToolKind = 'opt' | 'llc' | 'clang' | 'rustc'

export interface Tool {
  path: string
  /** The file's name, such as `opt-22` or `clang++`. */
  name: string
  kind: ToolKind
  /** Of its LLVM, such as `22.1.8`; null if the tool does not run or does not say. */
  version: string | null
  /** Set in Settings, as against found on the PATH. */
  configured: boolean
}

/** A command, as words. No shell ever sees it. */
export interface Command {
  words: string[]
  folder: string
}

export interface CompileCommand extends Command {
  file: string
}

/** `passes` is what follows `-passes=`. */
export type RealPipeline = { level: 'O1' | 'O2' | 'O3' } | { passes: string }

export interface CommandFacts {
  /** Quoted for a shell. */
  command: string
  folder: string
  /** The tool's name and the version of its LLVM. */
  tool: string
  /** Whether it may be run again: it was recorded by this user on this machine, or the user has agreed. */
  trusted: boolean
  /** The functions whose dumps are there; null if all are. */
  fetched: string[] | null
  hasRemarks: boolean
  /** Set if `recordPipeline` made this from the open file. */
  pipeline: { tool: string; pipeline: RealPipeline } | null
  /** Null while it runs. */
  outcome: 'finished' | 'failed' | 'cancelled' | null
  /** What the command wrote to standard error. */
  messages: string
}

/** How the refusal to run a command that is not trusted begins. */
export const MADE_ELSEWHERE = 'this recording was made elsewhere'
