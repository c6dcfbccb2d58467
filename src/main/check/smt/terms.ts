/** Formulas over bit vectors. Equal terms are one object, and what is plain to see is folded as they are made. */
import { signed, unsigned } from '../../ir/semantics/integer'

/** Thrown at what the encoding has no meaning for. */
export class Unmodelled extends Error {}

export function unmodelled(what: string): never {
  throw new Unmodelled(what)
}

/** A choice of a side. A pick selects one of the values that an undef input stands for. */
export interface Choice {
  isSource: boolean
  /** For a pick, the input; else empty. */
  family: string
  /** `loose` is made afresh at each use, as undef is. `frozen` is what a freeze chose. */
  state: 'loose' | 'fixed' | 'frozen'
  /** What it chooses for, and in which comparison. Choices of the two sides that agree in these likely correspond. */
  origin: string
  purpose: number
}

export interface Term {
  /** Greater than those of its arguments. */
  id: number
  /** 0 for a truth value. */
  bits: number
  /** An operator, a function's name, or a literal. */
  op: string
  args: readonly Term[]
  constant: bigint | null
  choice: Choice | null
  /** Whether it depends on a choice in that state. */
  isLoose: boolean
  isFrozen: boolean
  /** A hash of how it is built, which is blind to what choices it depends on. */
  shape: number
  /** No value of it is greater, unsigned. */
  most: bigint
}

export const PICK_BITS = 12
const MOST_TERMS = 150_000

type Fold = (a: bigint, b: bigint, bits: number) => bigint | boolean
const FOLDS: Partial<Record<string, Fold>> = {
  bvadd: (a, b) => a + b,
  bvsub: (a, b) => a - b,
  bvmul: (a, b) => a * b,
  bvand: (a, b) => a & b,
  bvor: (a, b) => a | b,
  bvxor: (a, b) => a ^ b,
  bvult: (a, b) => a < b,
  bvule: (a, b) => a <= b,
  bvslt: (a, b, bits) => signed(bits, a) < signed(bits, b),
  bvsle: (a, b, bits) => signed(bits, a) <= signed(bits, b),
}

export class Terms {
  /** The uninterpreted functions and constants, which stand for the input. */
  readonly inputs = new Map<string, Term>()
  private readonly known = new Map<string, Term>()
  private choices = 0
  readonly true = this.make('true', 0, [], 1n)
  readonly false = this.make('false', 0, [], 0n)

  number(bits: number, integer: bigint | number): Term {
    const value = unsigned(bits, BigInt(integer))
    return this.make(`(_ bv${value} ${bits})`, bits, [], value)
  }

  input(name: string, bits: number, ...args: Term[]): Term {
    const term = this.make(name, bits, args)
    this.inputs.set(name, term)
    return term
  }

  choose(bits: number, choice: Choice): Term {
    const term = this.make(`c${this.choices++}`, bits, [])
    return Object.assign(term, {
      choice,
      shape: bits,
      isLoose: choice.state === 'loose',
      isFrozen: choice.state === 'frozen',
    })
  }

  /** The same terms with new choices, in that state, for the loose ones. */
  renew(terms: readonly Term[], state: Choice['state'], purpose = 0): Term[] {
    const renewed = new Map<Term, Term>()
    for (const term of partsOf(terms, ({ isLoose }) => isLoose)) {
      const args = term.args.map((arg) => renewed.get(arg) ?? arg)
      renewed.set(
        term,
        term.choice ? this.choose(term.bits, { ...term.choice, state, purpose }) : this.make(term.op, term.bits, args),
      )
    }
    return terms.map((term) => renewed.get(term) ?? term)
  }

  not(a: Term): Term {
    if (a.constant !== null) return this.truth(a.constant === 0n)
    return a.op === 'not' ? a.args[0] : this.make('not', 0, [a])
  }

  and(...terms: Term[]): Term {
    return this.join('and', terms, this.true, this.false)
  }

  or(...terms: Term[]): Term {
    return this.join('or', terms, this.false, this.true)
  }

  implies(a: Term, b: Term): Term {
    return this.or(this.not(a), b)
  }

  ite(condition: Term, a: Term, b: Term): Term {
    if (condition.constant !== null || a === b) return condition === this.false ? b : a
    return this.make('ite', a.bits, [condition, a, b])
  }

  equal(a: Term, b: Term): Term {
    const [[x, i], [y, j]] = [split(a), split(b)]
    if (x === y) return this.truth(i === j)
    if ((a.constant ?? 0n) > b.most || (b.constant ?? 0n) > a.most) return this.false
    if (a.op === 'ite' && b.constant !== null && a.args[1].constant !== null && a.args[2].constant !== null) {
      const [condition, then, otherwise] = a.args
      return this.or(this.and(condition, this.equal(then, b)), this.and(this.not(condition), this.equal(otherwise, b)))
    }
    return this.make('=', 0, a.id < b.id ? [a, b] : [b, a])
  }

  differ(a: Term, b: Term): Term {
    return this.not(this.equal(a, b))
  }

  is(a: Term, integer: bigint | number): Term {
    return this.equal(a, this.number(a.bits, integer))
  }

  /** A binary operator of SMT-LIB, such as `bvadd` or `bvult`. */
  apply(op: string, a: Term, b: Term): Term {
    const folded = a.constant !== null && b.constant !== null ? FOLDS[op]?.(a.constant, b.constant, a.bits) : undefined
    if (folded !== undefined) return typeof folded === 'boolean' ? this.truth(folded) : this.number(a.bits, folded)
    if (op === 'bvule' && (a.constant ?? 0n) > b.most) return this.false
    if (op === 'bvadd' && b.constant !== null) return this.plus(a, b.constant)
    if (op === 'bvmul' && b.constant === 1n) return a
    if (op === 'bvsub' && split(a)[0] === split(b)[0]) return this.number(a.bits, split(a)[1] - split(b)[1])
    return this.make(op, /^bv[su]l[te]$/.test(op) ? 0 : a.bits, [a, b])
  }

  plus(a: Term, integer: bigint | number): Term {
    const [base, offset] = split(a)
    const sum = this.number(a.bits, offset + BigInt(integer))
    return !base ? sum : sum.constant === 0n ? base : this.make('bvadd', a.bits, [base, sum])
  }

  extract(a: Term, low: number, bits: number): Term {
    if (bits === a.bits) return a
    if (a.constant !== null) return this.number(bits, a.constant >> BigInt(low))
    return this.make(`(_ extract ${low + bits - 1} ${low})`, bits, [a])
  }

  /** Cuts or extends. */
  resize(a: Term, bits: number, isSigned = false): Term {
    if (bits <= a.bits) return this.extract(a, 0, bits)
    if (a.constant !== null) return this.number(bits, isSigned ? signed(a.bits, a.constant) : a.constant)
    return this.make(`(_ ${isSigned ? 'sign' : 'zero'}_extend ${bits - a.bits})`, bits, [a])
  }

  /** From the lowest bits up. */
  concat(parts: readonly Term[]): Term {
    const whole = parts[0].args.at(0)
    const bits = parts.reduce((sum, part) => sum + part.bits, 0)
    if (
      whole?.bits === bits &&
      parts.every(
        (part, at) =>
          part.args[0] === whole &&
          part.bits === parts[0].bits &&
          part === this.extract(whole, at * part.bits, part.bits),
      )
    )
      return whole
    return parts.reduce((low, high) =>
      low.constant !== null && high.constant !== null
        ? this.number(low.bits + high.bits, low.constant | (high.constant << BigInt(low.bits)))
        : this.make('concat', low.bits + high.bits, [high, low]),
    )
  }

  bit(condition: Term): Term {
    return this.ite(condition, this.number(1, 1), this.number(1, 0))
  }

  truth(holds: boolean): Term {
    return holds ? this.true : this.false
  }

  private join(op: string, terms: readonly Term[], neutral: Term, decisive: Term): Term {
    const set = new Set(terms)
    set.delete(neutral)
    const args = [...set]
    if (set.has(decisive) || args.some((term) => term.op === 'not' && set.has(term.args[0]))) return decisive
    return args.length > 1 ? this.make(op, 0, args) : (args.at(0) ?? neutral)
  }

  private make(op: string, bits: number, args: readonly Term[], constant: bigint | null = null): Term {
    const key = `${op} ${args.map(({ id }) => id).join()}`
    let term = this.known.get(key)
    if (term) return term
    if (this.known.size > MOST_TERMS) unmodelled('code of this size')
    const [isLoose, isFrozen] = [args.some((arg) => arg.isLoose), args.some((arg) => arg.isFrozen)]
    const [shape, most] = [shapeOf(op, args), constant ?? mostOf(op, bits, args)]
    term = { id: this.known.size, bits, op, args, constant, choice: null, isLoose, isFrozen, shape, most }
    this.known.set(key, term)
    return term
  }
}

function shapeOf(op: string, args: readonly Term[]): number {
  let hash = 0
  for (let at = 0; at < op.length; at++) hash = (Math.imul(hash, 31) + op.charCodeAt(at)) | 0
  // The order of an equality's arguments depends on which was made first.
  return args.reduce((sum, { shape }) => (Math.imul(sum, op === '=' ? 1 : 1_000_003) + shape) | 0, hash)
}

function mostOf(op: string, bits: number, [a, b, c]: readonly Term[]): bigint {
  if (op === 'ite') return b.most > c.most ? b.most : c.most
  if (op.startsWith('(_ zero_extend')) return a.most
  const all = (1n << BigInt(bits || 1)) - 1n
  return op.startsWith('(_ extract') && a.most < all ? a.most : all
}

/** Into a term and a constant that is added to it. */
function split(term: Term): [Term | null, bigint] {
  if (term.constant !== null) return [null, term.constant]
  return term.op === 'bvadd' && term.args[1].constant !== null ? [term.args[0], term.args[1].constant] : [term, 0n]
}

/** The terms and their parts that pass a test, each after its arguments. */
export function partsOf(roots: readonly Term[], test: (term: Term) => boolean = () => true): Term[] {
  const parts = new Set(roots.filter(test))
  for (const { args } of parts) for (const arg of args) if (test(arg)) parts.add(arg)
  return [...parts].sort((a, b) => a.id - b.id)
}
