import type { StepRow } from '../shared/model/timeline'

/** A timeline of the input and then one stage per entry. Steps are numbered 10, 20, … as in a module of ten functions. */
export function timelineOf(...stages: Partial<StepRow>[]): StepRow[] {
  const idle = { changed: false, size: 9, sizeChange: 0, rewriteCount: 0, skipped: null, failure: null }
  return [
    { ...idle, step: 0, pass: 'input', stage: null },
    ...stages.map((row, stage) => ({ ...idle, step: 10 * (stage + 1), pass: `pass${stage}`, stage, ...row })),
  ]
}
