/** The solver's part of a check. */
import { counted } from '../../../shared/display/format'
import { Query } from '../../check/smt/query'
import { Unmodelled } from '../../check/smt/terms'
import type { Obligation } from '../../check/smt/world'
import type { Clock } from './clock'
import { solve, type Answer } from './solver'

export interface Proof {
  isComplete: boolean
  /** Up to how many rounds of each loop it holds, if not for all. */
  bound: number | null
  /** Arguments on which the two may differ. Only a replay can tell. */
  suspect: (string | null)[] | null
  /** Why it is not complete, as a sentence. */
  note: string
}

const WITHOUT_UNDEF = 'The solver proved it only where no input is undef.'

const partial = (note: string, known: Partial<Proof> = {}): Proof => ({
  isComplete: false,
  bound: null,
  suspect: null,
  note,
  ...known,
})

/** First without undef inputs, which is far easier, and where most counterexamples are; then with them. */
export async function prove(obligation: Obligation, clock: Clock): Promise<Proof> {
  const ask = async (scripts: readonly string[] | null): Promise<Answer> => {
    let answer: Answer = { kind: 'unsat' }
    for (const script of scripts ?? []) if ((answer = await solve(script, clock)).kind !== 'sat') break
    return answer
  }
  const settled = new Set<string>()
  let isPlainProved = false
  try {
    const plain = new Query(obligation, false, settled)
    const answer = await ask(plain.difference)
    if (answer.kind === 'unknown') return partial(`The solver ${answer.why}.`)
    if (answer.kind === 'sat')
      return partial('The solver suspects a difference, which no run has confirmed.', {
        suspect: plain.argumentsIn(answer.model),
      })
    if (plain.gaps.length > 0) return partial(`The solver found no difference, but does not model ${plain.gaps[0]}.`)
    if (plain.isPartial && (await ask(plain.uncovered)).kind !== 'unsat') {
      if (!plain.isBounded) return partial(`The solver found no difference, but does not model ${plain.limits[0]}.`)
      return partial(`The solver found no difference within ${counted(obligation.bound, 'round')} of each loop.`, {
        bound: obligation.bound,
      })
    }
    isPlainProved = true
    if (plain.hasOpenInputs) {
      await clock.breathe()
      const full = new Query(obligation, true, settled)
      const last = full.gaps.length > 0 ? null : await ask(full.isPartial ? full.uncovered : full.difference)
      if (last?.kind !== 'unsat') return partial(WITHOUT_UNDEF)
    }
    return { isComplete: true, bound: null, suspect: null, note: '' }
  } catch (error) {
    if (!(error instanceof Unmodelled)) throw error
    return partial(isPlainProved ? WITHOUT_UNDEF : `The solver does not model ${error.message}.`)
  }
}
