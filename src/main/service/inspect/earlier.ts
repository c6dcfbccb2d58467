import type { View } from '../view'

/** The view to mark a graph's changes against. Null where none are wanted, or where there was no IR before the step. */
export function earlierView(view: View, wanted: boolean | undefined): View | null {
  if (!wanted || view.at.step === 0) return null
  try {
    return view.before()
  } catch {
    return null
  }
}
