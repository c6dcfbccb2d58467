/** Whether the quick loop may make an access. It must then make it, or leave it to the general step to make. */
import type { Frame } from '../frame'
import { Page } from '../memory/pages'
import { breachOf, isCleared } from '../promises/breach'
import { admit, mayConflict } from '../promises/conflicts'
import type { Provenance } from '../promises/loan'
import { Row, type AccessLog } from '../promises/log'
import { Right } from '../promises/terms'
import { mistypedStore } from '../promises/type-tags'
import type { Site } from '../site'

export function mayRead(
  log: AccessLog,
  frame: Frame,
  site: Site,
  step: number,
  start: number,
  provenance: Provenance,
): boolean {
  const { c, tag } = site
  const { object } = provenance
  const end = start + (c & 15)
  if (start < object.start || end > object.readEnd || start & (c >> 4)) return false
  if (tag !== null && mistypedStore(log, tag, object, start, end) !== null) return false
  if (site.invariance !== '' && object.writeEnd >= 0) return false
  const right = Right.Read
  if (
    !isCleared(frame, site, provenance, object, right) &&
    breachOf(log, { frame, site, provenance, object, start, end, right })
  )
    return false
  return !mayConflict(frame, site, object) || admit(log, Row.Read, frame, site, step, provenance, start, end) === null
}

export function mayWrite(
  log: AccessLog,
  frame: Frame,
  site: Site,
  step: number,
  start: number,
  provenance: Provenance,
  ready: Uint8Array,
): boolean {
  const { c } = site
  const { object } = provenance
  const end = start + (c & 15)
  if (start < object.start || end > object.writeEnd || start & (c >> 4)) return false
  if ((ready[start >> Page.Bits] & ready[(end - 1) >> Page.Bits]) === 0 || object.invariants !== null) return false
  const right = Right.Write
  if (
    !isCleared(frame, site, provenance, object, right) &&
    breachOf(log, { frame, site, provenance, object, start, end, right })
  )
    return false
  return admit(log, Row.Write, frame, site, step, provenance, start, end) === null
}
