import { partsOf, PICK_BITS, type Term, type Terms } from './terms'

const sortOf = ({ bits }: Term): string => (bits === 0 ? 'Bool' : `(_ BitVec ${bits})`)

/**
 * SMT-LIB that asks for an input and choices of the target under which `goal` holds for every choice of the source.
 * An undef input is a function from picks to values. The target's picks are distinct numbers, which loses nothing
 * since the function is arbitrary; and the source picks among just those, which is the least that the input can offer.
 */
export function scriptOf(terms: Terms, goal: Term): string {
  const parts = partsOf([goal])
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
    if (choice?.isSource && choice.family) {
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
  const body = `${lets.join('\n')} ${nameOf(goal)}${')'.repeat(lets.length)}`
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
