/** How what a trace tells goes into a recording. `functions` are always those that it dumps; null is all. */
import type { Dump } from '../../llvm/log/dump'
import { unitOf, type Unit } from '../../llvm/log/unit'
import { MODULE, type TracedStep } from '../../llvm/trace/reader'
import { functionOf } from '../../llvm/trace/remarks'
import type { Recording } from '../../store/recording'
import type { PipelineWriter } from '../import/pipeline-writer'

export type Functions = readonly string[] | null

/** A filtered dump must not be given, since it shows only part of a component. */
export function unitOfStep(step: TracedStep, dump: Dump | null = null): Unit {
  if (step.isMachine && step.unit !== MODULE) return { scope: 'machine', functions: [step.unit], label: null }
  const unit = unitOf(step.unit, step.unit === MODULE ? null : dump)
  const isUnplaced = unit.scope === 'loop' && unit.functions.length === 0
  return isUnplaced && step.lastFunction !== null ? { ...unit, functions: [step.lastFunction] } : unit
}

export function writeRemarks(writer: PipelineWriter, id: number, step: TracedStep): void {
  for (const remark of step.remarks) {
    writer.remark(id, { ...remark, function: functionOf(remark, unitOfStep(step).functions) })
  }
}

export function writeDump(
  writer: PipelineWriter,
  id: number,
  step: TracedStep,
  dump: Dump | null,
  functions: Functions,
): void {
  // After a pass on a module of machine code, LLVM prints the IR that was left behind.
  if (step.isMachine && step.unit === MODULE) return
  // Where a dump is due and did not come, what the step did is unknown.
  const isDue = (): boolean => !functions || unitOfStep(step).functions.some((name) => functions.includes(name))
  if (dump || (functions?.length !== 0 && isDue())) writer.after(id, dump)
  if (functions && step.unit === MODULE) removeAbsent(writer, id, dump, functions)
}

/** A dump of the module holds each of the functions that still has a body. */
function removeAbsent(writer: PipelineWriter, id: number, dump: Dump | null, functions: readonly string[]): void {
  const alive = new Set(definedIn(dump))
  for (const name of functions) if (!alive.has(name)) writer.remove(id, name)
}

/** What a module is as a later pipeline takes it up, such as after ThinLTO has imported into it. */
export function writeRestart(writer: PipelineWriter, id: number, input: Dump, functions: Functions): void {
  if (input.kind !== 'module') return
  if (!functions) return writer.after(id, input)
  const pieces = input.pieces.filter((piece) => piece.defined && functions.includes(piece.name))
  writer.after(id, { kind: 'functions', pieces })
  removeAbsent(writer, id, input, functions)
}

/** Notes that their dumps are all there or, in the module of a step, up to that step. */
export function markKnown({ read, write }: Recording, functions: Functions, until: number | null): void {
  if (functions?.length === 0) return
  const names = functions && new Set(functions)
  const module = until === null ? null : read.moduleOf(until)
  for (const part of read.allParts()) {
    if (part.knownUntil === null || (module ?? part.module) !== part.module || (names && !names.has(part.name)))
      continue
    write.setKnownUntil(part.id, until === null ? null : Math.max(until, part.knownUntil))
  }
}

export const textOf = (dump: Dump): Buffer =>
  dump.kind === 'loop' ? Buffer.from(dump.text, 'latin1') : Buffer.concat(dump.pieces.map((piece) => piece.text))

/** The names of the functions that have a body in it. */
export const definedIn = (dump: Dump | null): string[] =>
  dump && dump.kind !== 'loop' ? dump.pieces.filter((piece) => piece.defined).map((piece) => piece.name) : []
