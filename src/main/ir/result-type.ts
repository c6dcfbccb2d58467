import type { Constants } from './constants'
import type { Type, Types } from './types'
import type { Value } from './value'

/**
 * The type that a path of indices selects within `type`; a null index is one that is not constant. Undefined where the
 * path is invalid, and `unknown` where it enters a struct whose definition is missing.
 */
export function indexedType(types: Types, type: Type, path: readonly (number | null)[]): Type | undefined {
  let current: Type | undefined = type
  for (const index of path) {
    if (current.missing || current === types.unknown) return types.unknown
    current = current.member(index ?? -1)
    if (!current) return undefined
  }
  return current
}

/** The type that a GEP points at, given its indices after the first. */
export function gepTarget(
  types: Types,
  constants: Constants,
  source: Type,
  indices: readonly Value[],
): Type | undefined {
  const path = indices
    .map((index) => constants.integerOf(index))
    .map((index) => (index === null ? null : Number(index)))
  return indexedType(types, source, path)
}
