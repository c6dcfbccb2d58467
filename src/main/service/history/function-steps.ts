import type { Form, StepRow } from '../../../shared/model/timeline'
import type { Reader } from '../../store/reader'
import type { PartRow, State, Step } from '../../store/rows'
import { formOf } from './forms'

/** The steps of one function, with what each did to it. */
export function functionSteps(read: Reader, part: PartRow): StepRow[] {
  const states = read.states(part.id)
  const rows: StepRow[] = []
  let state: State | null = null
  let next = 0
  let size: number | null = null
  for (const step of read.stepsOf(part.id, part.module)) {
    while (next < states.length && states[next].step <= step.id) state = states[next++]
    const { id, pass, stage, scope, rewriteCount, remarkCount, skipped, failure } = step
    const exists = state !== null && (state.size !== null || state.step === id)
    if (!exists && scope === 'module' && rows.length > 0 && failure === null) continue
    const form = formOf(part, id, state, step.lastWhole)
    const changed = changeOf(step, part, state, form)
    // Machine instructions are another unit, so their count is not compared with that of LLVM IR.
    const selects = form === 'machine' && rows.at(-1)?.form !== 'machine'
    const before = selects ? null : (size ?? (changed && scope === 'module' ? 0 : null))
    if (state) size = state.size ?? 0
    const sizeChange = size === null || before === null ? 0 : size - before
    const unit = step.label ?? (step.unit === part.id ? part.name : (step.unit && read.part(step.unit).name) || '')
    const counts = { size: size ?? 0, sizeChange, rewriteCount, remarkCount }
    rows.push({ step: id, pass, stage, scope, unit, form, changed, ...counts, skipped, failure })
  }
  return rows
}

function changeOf(step: Step, part: PartRow, state: State | null, form: Form): boolean | null {
  if (state?.step === step.id) return state.changed
  if (step.changed === false) return false
  if (form === 'missing') return step.unit === part.id ? step.changed : null
  return form === 'stale' && step.changed === null ? null : false
}
