import type { Position } from '../../shared/api'
import type { Body } from '../ir/body'
import type { Module } from '../ir/module'
import type { Value } from '../ir/value'

/** A function at one position, as IR. For reading only, and only until the query that asked for it returns. */
export interface View {
  readonly at: Position
  /**
   * Holds the types, globals, attribute groups and metadata of that time. Of other definitions, it may hold only those that
   * this one names, with bodies of another time.
   */
  readonly module: Module
  readonly body: Body
  /** The id that a local has from step to step. */
  idOf(local: Value): number
  /** The local with that id, or 0 where there is none at this position. */
  localOf(id: number): Value
  /** The function before the step, or before the one rewrite. At step 0, the input. */
  before(): View
  /** This function or another, within the whole module as it is after the step. Costly, and cached. */
  whole(name?: string): View
  /** The name by which the page asks for a function of this module. */
  functionNamed(symbol: string): string
}
