/** The engine lists steps, groups and folds. The page adds the rewrites of the open step, and finds the current row. */
import type { TreeRow } from '../../shared/model/step-tree'

/** The step whose rewrites are listed: its index among the engine's rows, and how many follow it. */
export interface Opened {
  index: number
  count: number
}

/** One of the engine's rows, or a rewrite under it. */
export interface Slot {
  index: number
  rewrite: number | null
}

export function slotAt(line: number, opened: Opened | null): Slot {
  if (!opened || line <= opened.index) return { index: line, rewrite: null }
  const rewrite = line - opened.index - 1
  return rewrite < opened.count ? { index: opened.index, rewrite } : { index: line - opened.count, rewrite: null }
}

/** A rewrite that is not listed has the line of its step. */
export function lineOf({ index, rewrite }: Slot, opened: Opened | null): number {
  if (!opened || index < opened.index) return index
  return index > opened.index ? index + opened.count : index + 1 + (rewrite ?? -1)
}

/** Whether the row is that step, or hides it. */
export function holds(row: TreeRow, step: number): boolean {
  return row.kind === 'step' ? row.step.step === step : !row.open && row.first <= step && step <= row.last
}
