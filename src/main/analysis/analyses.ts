import type { Body } from '../ir/body'

export interface Analysis<Result> {
  compute(body: Body, analyses: Analyses): Result
  /** Whether it depends on the blocks and their edges alone, and so outlives other edits. */
  flowOnly: boolean
}

/** Keeps each analysis of each body until the pass driver invalidates it. A result is not updated while a pass edits. */
export class Analyses {
  private readonly results = new WeakMap<Body, Map<Analysis<unknown>, unknown>>()

  get<Result>(analysis: Analysis<Result>, body: Body): Result {
    let results = this.results.get(body)
    if (!results) this.results.set(body, (results = new Map<Analysis<unknown>, unknown>()))
    if (!results.has(analysis)) results.set(analysis, analysis.compute(body, this))
    return results.get(analysis) as Result
  }

  invalidate(body: Body, changedFlow: boolean): void {
    const results = this.results.get(body)
    for (const analysis of results?.keys() ?? []) {
      if (changedFlow || !analysis.flowOnly) results?.delete(analysis)
    }
  }
}
