import { partsOf, PICK_BITS, type Choice, type Term, type Terms } from './terms'

const sortOf = ({ bits }: Term): string => (bits === 0 ? 'Bool' : `(_ BitVec ${bits})`)

/**
 * SMT-LIB that asks for an input and choices of the target under which `goal` holds for every choice of the source.
 * Quantifiers cost the solver most, so before that comes a script in which the source chooses as the target does. If
 * that cannot be satisfied, neither can the other.
 */
export function scriptsOf(terms: Terms, goal: Term): string[] {
  const parts = partsOf([goal])
  const exact = scriptOf(terms, parts, null)
  return parts.some(({ choice }) => choice?.isSource) ? [scriptOf(terms, parts, guessChoices(parts)), exact] : [exact]
}

/** For choices of the source, those of the target that come in the same turn for the same origin and purpose. */
function guessChoices(parts: readonly Term[]): Map<Term, Term> {
  const keysOf = ({ origin, purpose }: Choice): string[] => [`${purpose} ${origin}`, origin]
  const offers = new Map<string, Term[]>()
  for (const term of parts) {
    if (!term.choice || term.choice.isSource) continue
    for (const key of keysOf(term.choice)) (offers.get(key) ?? offers.set(key, []).get(key))?.push(term)
  }
  const turns = new Map<string, number>()
  const guesses = new Map<Term, Term>()
  for (const term of parts) {
    const key = term.choice?.isSource ? keysOf(term.choice).find((each) => offers.has(each)) : undefined
    if (key === undefined) continue
    const [offered, turn] = [offers.get(key) as Term[], turns.get(key) ?? 0]
    guesses.set(term, offered[turn % offered.length])
    turns.set(key, turn + 1)
  }
  return guesses
}

/**
 * An undef input is a function from picks to values. The target's picks are distinct numbers, which loses nothing
 * since the function is arbitrary; and the source picks among just those, which is the least that the input can offer.
 * The goal is the last of the parts. With `guesses`, a choice of the source that has none is zero.
 */
function scriptOf(terms: Terms, parts: readonly Term[], guesses: ReadonlyMap<Term, Term> | null): string {
  const names = new Map<Term, string>()
  const nameOf = (term: Term): string => names.get(term) ?? term.op
  const picks = new Map<string, number>()
  const declarations = new Set<string>()
  const bound: string[] = []
  const lets: string[] = []
  for (const term of parts) {
    if (!term.choice || term.choice.isSource || !term.choice.family) continue
    const count = picks.get(term.choice.family) ?? 0
    if (count >= 2 ** PICK_BITS) return '(assert true)'
    names.set(term, `(_ bv${count} ${PICK_BITS})`)
    picks.set(term.choice.family, count + 1)
  }
  for (const term of parts) {
    const { op, args, choice } = term
    const guess = guesses?.get(term)
    if (choice?.isSource && guesses) names.set(term, guess ? nameOf(guess) : `(_ bv0 ${term.bits})`)
    else if (choice?.isSource && choice.family) {
      const bits = Math.ceil(Math.log2(picks.get(choice.family) ?? 1))
      names.set(term, bits === 0 ? `(_ bv0 ${PICK_BITS})` : `((_ zero_extend ${PICK_BITS - bits}) ${op})`)
      if (bits > 0) bound.push(`(${op} (_ BitVec ${bits}))`)
    } else if (choice?.isSource) bound.push(`(${op} ${sortOf(term)})`)
    else if (terms.inputs.has(op) || (choice && !choice.family))
      declarations.add(`(declare-fun ${op} (${args.map(sortOf).join(' ')}) ${sortOf(term)})`)
    if (args.length === 0) continue
    lets.push(`(let ((t${term.id} (${op} ${args.map(nameOf).join(' ')})))`)
    names.set(term, `t${term.id}`)
  }
  const body = `${lets.join('\n')} ${nameOf(parts[parts.length - 1])}${')'.repeat(lets.length)}`
  return `${[...declarations].join('\n')}\n(assert ${bound.length > 0 ? `(forall (${bound.join(' ')}) ${body})` : body})`
}

/** The constants of a model as Z3 prints it. A truth is 0 or 1. */
export function readModel(model: string): Map<string, bigint> {
  const found = model.matchAll(/^(\S+) -> (true|false|#[xb][\da-f]+)$/gm)
  return new Map(
    [...found].map(([, name, value]) => [
      name,
      BigInt(value.startsWith('#') ? `0${value.slice(1)}` : value === 'true'),
    ]),
  )
}
