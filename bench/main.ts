/** `npm run bench -- [suite…]` prints the tables of docs/performance.md. */
import { checking } from './check.ts'
import { passes, reading, scaling } from './commands.ts'
import { culprits } from './culprit.ts'
import { diffs, matching } from './diff.ts'
import { graphs } from './graphs.ts'
import { importing } from './import.ts'
import { recording } from './record.ts'
import { reporting } from './report.ts'
import { reducing } from './reduce.ts'
import { reversing, running } from './run.ts'
import { everyCommand, starting } from './sweep/commands.ts'
import { everyAction } from './sweep/window.ts'
import { opening, stepping } from './window.ts'

const SUITES: Record<string, (() => void | Promise<void>) | undefined> = {
  starting,
  reading,
  passes,
  scaling,
  opening,
  stepping,
  importing,
  recording,
  diffs,
  matching,
  running,
  reversing,
  culprits,
  graphs,
  reporting,
  checking,
  reducing,
  commands: everyCommand,
  actions: everyAction,
}

const asked = process.argv.slice(2)
for (const name of asked.length > 0 ? asked : Object.keys(SUITES)) {
  const suite = SUITES[name]
  if (!suite) throw new Error(`no suite '${name}'; there are ${Object.keys(SUITES).join(', ')}`)
  await suite()
}
