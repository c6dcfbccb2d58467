import type { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'

/** A value that exists, or an operation over one or more terms that is yet to be made. */
export type Term = Value | { opcode: Op; terms: Term[] }

/** What can be done to a tree. A rewrite is named for the first of these that it does. */
export const ACTIONS = {
  factor: 'a factor that several products share is pulled out',
  cancel: 'opposite operands cancel',
  repeats: 'repeated operands are dropped or counted',
  'fold-constants': 'the constants fold into one',
  identity: 'a constant changes nothing, or decides the result',
  negations: 'negations move to the operands',
  sort: 'the operands go in order of rank',
}

export type Action = keyof typeof ACTIONS

/** What a tree comes to: its operation over `terms`, of which there is at least one. */
export interface Plan {
  terms: Term[]
  /** Empty if the terms are the tree's own leaves. */
  actions: Action[]
}
