import type { SizePoint } from '../../../shared/model/step-tree'
import type { StepRow } from '../../../shared/model/timeline'

/** The first and last steps, and those that change the size; of too many, the highest and lowest of each stretch. */
export function sizeChart(steps: readonly StepRow[], points: number): SizePoint[] {
  const turns = steps.filter((step, index) => index === steps.length - 1 || step.size !== steps[index - 1]?.size)
  const stretch = Math.ceil(turns.length / Math.floor(points / 2))
  const kept = new Set(turns.length <= points ? turns : [turns[0], turns[turns.length - 1]])
  for (let start = 0; turns.length > points && start < turns.length; start += stretch) {
    const some = turns.slice(start, start + stretch)
    kept.add(some.reduce((a, b) => (b.size > a.size ? b : a))).add(some.reduce((a, b) => (b.size < a.size ? b : a)))
  }
  return [...kept].sort((a, b) => a.step - b.step).map(({ step, pass, size }) => ({ step, pass, size }))
}
