/** `!alias.scope` and `!noalias`. */
import { loops } from '../../analysis/loops'
import type { Metadata } from '../../ir/metadata'
import type { Value } from '../../ir/value'
import type { Frame } from '../frame'
import type { Site } from '../site'
import type { AccessLog, LoggedAccess } from './log'

/** The two lists of one instruction. */
export class Scopes {
  /** Those of `!alias.scope`, a list for each domain. */
  private readonly domains: Value[][]
  private readonly excluded: ReadonlySet<Value>

  constructor(metadata: Metadata, inside: Value, outside: Value) {
    const domains = new Map<Value, Value[]>()
    for (const scope of inside ? metadata.operands(inside) : []) {
      const domain = metadata.operand(scope, 1)
      domains.set(domain, [...(domains.get(domain) ?? []), scope])
    }
    this.domains = [...domains.values()]
    this.excluded = new Set(outside ? metadata.operands(outside) : [])
  }

  /** Whether, in some domain, all its scopes are excluded by the other and are in force. */
  isExcludedBy({ excluded }: Scopes, isInForce: (scope: Value) => boolean): boolean {
    return this.domains.some((scopes) => scopes.every((scope) => excluded.has(scope) && isInForce(scope)))
  }
}

/** Of a call to `llvm.experimental.noalias.scope.decl`. */
export function declaredScope({ routine: { body }, inst }: Site): Value {
  return body.module.metadata.operand(body.operand(inst, 0), 0)
}

/**
 * Whether scopes keep this access apart from an earlier one of the same call. A scope lasts from its declaration to
 * the next. One that was not declared may hold for one run of a loop only, so it is not carried over a back edge.
 */
export function areKeptApart(log: AccessLog, entry: LoggedAccess, site: Site, frame: Frame, step: number): boolean {
  const earlier = entry.site as Site
  const then = entry.step
  if (!site.scopes || !earlier.scopes || then < frame.tenure.since || then === step || entry.depth !== frame.depth)
    return false
  const isInForce = (scope: Value): boolean => {
    const declared = log.scopes.get(scope) ?? -1
    return declared >= frame.tenure.since ? declared < then : isSamePass(earlier, site, step - then)
  }
  return site.scopes.isExcludedBy(earlier.scopes, isInForce) || earlier.scopes.isExcludedBy(site.scopes, isInForce)
}

function isSamePass(earlier: Site, later: Site, steps: number): boolean {
  const { body, analyses } = earlier.routine
  if (!analyses.get(loops, body).innermost.has(body.block(earlier.inst))) return true
  let site = earlier
  for (let left = steps; left > 0; left--, site = site.next) if (site.next === site) return false
  return site === later
}
