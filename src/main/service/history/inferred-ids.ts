import { Cache } from '../../../shared/cache'
import type { Operand } from '../../diff/functions'
import { inheritIds } from '../../diff/inherit'
import { readVersion, type Ids } from '../../diff/version'
import type { FunctionState, Reader } from '../../store/reader'
import type { State } from '../../store/rows'

/** How far one function's versions have been matched. */
interface Chain {
  /** By the step of each version. */
  links: Map<number, { text: State['version']; ids: Ids; inferred: boolean }>
  tip: { step: number; version: Operand } | null
}

/** A stored version by itself. Unless it has ids, its locals are counted from 1. */
export function versionOf({ text, ids, addresses }: FunctionState): Operand {
  return { ...readVersion(text.toString().trim(), ids), addresses }
}

/** Gives the dumps of a real tool ids that last, by matching each version of a function with the one before it. */
export class InferredIds {
  private readonly chains = new Cache<number, Chain>(16)

  constructor(private readonly read: Reader) {}

  forget(): void {
    this.chains.clear()
  }

  version(part: number, state: FunctionState): Operand {
    if (state.ids) return versionOf(state)
    const chain = this.chains.get(part, () => ({ links: new Map(), tip: null }))
    if (chain.links.get(state.step)?.text !== state.version) {
      // A recording that is being written can gain a version among those already matched.
      if (state.step <= (chain.tip?.step ?? -1)) Object.assign(chain, { links: new Map(), tip: null })
      this.extend(chain, part, state)
    }
    if (chain.tip?.step === state.step) return chain.tip.version
    const { ids = null, inferred = true } = chain.links.get(state.step) ?? {}
    return { ...versionOf({ ...state, ids }), inferred }
  }

  private extend(chain: Chain, part: number, last: FunctionState): void {
    for (const { step } of this.read.states(part)) {
      if (step <= (chain.tip?.step ?? -1) || step > last.step) continue
      const state = step === last.step ? last : this.read.functionState(part, step)
      if (!state) continue
      const [before, alone] = [chain.tip?.version, versionOf(state)]
      const inferred = !state.ids && !(before?.addresses && alone.addresses)
      const version = { ...alone, ...(before && !state.ids && inheritIds(before, alone)), inferred }
      chain.links.set(step, { text: state.version, ids: version.ids, inferred })
      chain.tip = { step, version }
    }
  }
}
