import { applyFastMath } from './floats'
import type { Frame } from './frame'
import type { Machine } from './machine'
import { locate } from './registers'
import type { Edge } from './site'

/** Goes along an edge. Its phis take their values all at once. */
export function take(m: Machine, edge: Edge): void {
  const { routine, base } = m.frame as Frame
  const target = routine.resolve(edge)
  const values = edge.moves.map(({ phi, from }) =>
    applyFastMath(m, phi.flags, phi.type, m.pass(m.registers.read(locate(from, base), phi.type), '', phi)),
  )
  edge.moves.forEach(({ phi }, at) => m.registers.write(base + phi.result, phi.type, values[at]))
  edge.count++
  m.site = target
}
