import type { GuiltyRewrite } from '../../../shared/model/culprit'
import { verifyModule } from '../../analysis/verifier'
import type { Module } from '../../ir/module'
import { bisect, upTo } from './bisect'
import type { CulpritSearch } from './search'

/** Whether the input that shows the fault tells two versions apart. */
type Differ = (before: Module, after: Module) => Promise<boolean>

/** How many of the functions that a pass on the module changed are tried, the `likely` one first. */
const MOST_FUNCTIONS = 16

/** Of a built-in step. Null if no one rewrite is shown to be wrong. */
export async function guiltyRewrite(
  search: CulpritSearch,
  step: number,
  likely: string | undefined,
  differ: Differ,
): Promise<GuiltyRewrite | null> {
  const { history, checker } = search
  const row = history.read.step(step)
  if (!row || search.rows[step].rewriteCount === 0) return null
  const hasRewrites = (name: string): boolean =>
    [step - 1, step].every((at) => !history.whyMissing(name, at)) && history.replay(name, step).rewrites.length > 0
  const names = history.wholeRun.changedBy(step).toSorted((a, b) => Number(b === likely) - Number(a === likely))
  for (const name of names.slice(0, MOST_FUNCTIONS).filter(hasRewrites)) {
    const count = history.replay(name, step).rewrites.length
    const around = (index: number): Module[] => checker.aroundRewrite(row, name, index)
    const [start] = around(0)
    if (!(await differ(start, around(count - 1)[1]))) continue
    const { bad } = await bisect({ good: -1, bad: count - 1 }, upTo(count), async (index, left) => {
      search.showHalving(`Trying rewrite ${index + 1} of ${count}`, left)
      const [, module] = around(index)
      // Some rewrites leave valid IR only together.
      return verifyModule(module).some(({ severity }) => severity === 'error') ? null : differ(start, module)
    })
    const [before, after] = around(bad)
    if (await differ(before, after))
      return { function: name, index: bad, rule: history.replay(name, step).row(bad).rule }
  }
  return null
}
