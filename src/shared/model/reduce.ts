/** The shrinking of a miscompilation or a crash to a small test. */
import type { Counterexample } from './check'

export interface ReducedSize {
  lines: number
  passes: number
}

export interface Reduction {
  kind: 'miscompilation' | 'crash'
  /** The step of the recording that showed the fault, and its pass as the tool names it. */
  step: number
  pass: string
  /** The tool that shows the fault on the result, with its version. */
  tool: string
  /** For a shell, with `%s` for the file. Null if `unreproduced`. */
  command: string | null
  /** The `.ll` file, with its `RUN:` line. */
  text: string
  /** Markdown, for a bug tracker. */
  report: string
  /** Of a miscompilation, on the result. */
  counterexample: Counterexample | null
  /** Of a crash: the tool's message, or else the signal that ended it. */
  crash: string | null
  from: ReducedSize
  to: ReducedSize
  /** How often the passes were run. */
  runs: number
  /** If so, this is the best so far. It shows the fault all the same. */
  wasCancelled: boolean
  /** Why no tool here shows the miscompilation. The file and the report then hold its IR as recorded, and no `RUN:` line. */
  unreproduced: string | null
}
