/** The part of the benchmark that is bundled with the engine. */
import { Checkpoints } from '../../src/main/exec/debug/checkpoints'
import { Debugger } from '../../src/main/exec/debug/debugger'
import type { Global } from '../../src/main/ir/global'
import { prepare } from '../../src/main/service/run/batch'
import { parseModule } from '../../src/main/text/parser/module'

/** Runs `main` for `steps` instructions, and then times each of `count` steps back, in milliseconds. */
export function stepBack(text: Buffer, steps: number, count: number): { times: number[]; bytes: number } {
  const { module } = parseModule(text)
  const m = prepare(module, module.findGlobal('main') as Global, '', {})
  const checkpoints = new Checkpoints(m)
  const debug = new Debugger(m, checkpoints)
  const travel = (step: number): number => {
    const start = performance.now()
    Array.from(debug.travel(step))
    if (m.steps !== step) throw new Error(`the program ended after ${m.steps} instructions`)
    return performance.now() - start
  }
  travel(steps)
  return { times: Array.from({ length: count }, () => travel(m.steps - 1)), bytes: checkpoints.bytes }
}
