import { counted } from '../../../shared/display/format'
import type { TracedStep } from '../../llvm/trace/reader'
import type { Recording } from '../../store/recording'
import { PipelineWriter } from '../import/pipeline-writer'
import { everySoOften, type Task } from '../work'
import type { Compilation } from './compilation'
import { markKnown, writeDump, writeRemarks, writeRestart, type Functions } from './dumps'
import type { Origin } from './origin'
import { retrace } from './retrace'

/** Adds dumps and remarks to the steps of a recording. If it stops early, the dumps so far are kept. */
export async function fill(
  { recording, origin }: { recording: Recording; origin: Origin },
  compilation: Compilation,
  wanted: { functions: Functions; remarks: boolean },
  { onProgress }: Task,
): Promise<void> {
  const { functions } = wanted
  const writer = new PipelineWriter(recording.write, recording.read)
  const withRemarks = new Map<number, TracedStep>()
  let reached = 0
  const showProgress = everySoOften(() => {
    markKnown(recording, functions, reached)
    onProgress({ label: `Fetching ${describe(functions)}`, done: reached, total: writer.lastStep })
  })
  try {
    await retrace({ recording, origin }, compilation, wanted, {
      restart: (id, input) => writeRestart(writer, id, input, functions),
      step: (id, step, dump) => {
        writeDump(writer, id, step, dump, functions)
        if (wanted.remarks && step.remarks.length > 0) withRemarks.set(id, step)
        reached = id
        showProgress()
      },
    })
  } finally {
    writer.finish()
    markKnown(recording, functions, reached)
  }
  markKnown(recording, functions, null)
  origin.fetched &&= functions && [...origin.fetched, ...functions]
  // All or none, so that a second try adds none twice.
  for (const [id, step] of withRemarks) writeRemarks(writer, id, step)
  origin.hasRemarks ||= wanted.remarks
}

function describe(functions: Functions): string {
  if (!functions) return 'all functions'
  return functions.length > 1 ? counted(functions.length, 'function') : (functions.at(0) ?? 'remarks')
}
