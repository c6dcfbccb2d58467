/** What attributes promise of an argument or a result, and what metadata promises of a load or a call. */
import { counted } from '../../shared/display/format'
import type { Attribute } from '../ir/attributes'
import type { AttachmentList } from '../ir/metadata'
import type { Module } from '../ir/module'
import { signed, unsigned } from '../ir/semantics/integer'
import type { Type } from '../ir/types'
import { findFlaw, flawName, isList, Pointer, type Datum, type Lane } from './datum'
import { classOf, toNumber } from './floats'
import type { Machine } from './machine'
import { Life, NOWHERE } from './memory/allocation'
import { undefinedBehaviour } from './outcome'
import type { Provenance } from './promises/loan'

// prettier-ignore
const FLOAT_CLASSES: Record<string, number> = {
  snan: 1, qnan: 2, ninf: 4, nnorm: 8, nsub: 16, nzero: 32, pzero: 64, psub: 128, pnorm: 256, pinf: 512,
  nan: 3, inf: 516, norm: 264, sub: 144, zero: 96, all: 1023,
}

/** `name` is as IR spells it: `range` or `!range`. */
export interface Clause {
  name: string
  /** For a range, pairs of bounds. */
  numbers: readonly bigint[]
}

const CLAUSES = /^!?(noundef|nonnull|align|range|nofpclass|dereferenceable(_or_null)?)$/

export class Contract {
  /** A number from `low` to `high` keeps the contract, given the two below. */
  private low = -Infinity
  private high = Infinity
  private align = 1
  private dereferenceable = 0
  private readonly isWritable: boolean
  private readonly clauses: Clause[] = []
  /** Whether every well-defined value keeps it. */
  isLax = true

  constructor(
    module: Module,
    private readonly type: Type,
    attributes: readonly Attribute[],
    attachments: AttachmentList = 0,
  ) {
    this.isWritable = attributes.some(({ name }) => name === 'writable')
    for (const each of attributes) if (CLAUSES.test(each.name)) this.add(each.name, numbersOf(each))
    for (const { kind, node } of module.metadata.attachments(attachments)) {
      const name = `!${module.atoms.text(kind)}`
      if (CLAUSES.test(name))
        this.add(
          name,
          module.metadata.operands(node).map((each) => module.constants.integerOf(each) ?? 0n),
        )
    }
  }

  /** For the quick loop: true only if `enforce` would leave the value as it is. */
  admits(number: number, provenance: Provenance): boolean {
    if (!(number >= this.low && number <= this.high) || (number & (this.align - 1)) !== 0) return false
    if (this.dereferenceable === 0) return true
    const { start, readEnd, writeEnd } = provenance.object
    return number >= start && number + this.dereferenceable <= (this.isWritable ? writeEnd : readEnd)
  }

  /** Gives the value, or poison in its place; or stops the run. `what` is its role, such as "argument 1 of @f". */
  enforce(m: Machine, datum: Datum, what: string): Datum {
    let result = datum
    for (const clause of this.clauses) result = this.restrict(m, clause, this.type, result, what)
    for (const { name, numbers } of this.clauses) {
      const isDereferenceable = name.includes('dereferenceable')
      if (!isDereferenceable && !name.endsWith('noundef')) continue
      const flaw = findFlaw(result)
      if (flaw) undefinedBehaviour(`${what} is ${flawName(flaw)}, which ${name} rules out`, flaw)
      if (!isDereferenceable || !(result instanceof Pointer) || (result.address === 0n && name.endsWith('null')))
        continue
      if (!isReachable(m, result, numbers[0])) {
        undefinedBehaviour(
          `${what} does not point to ${counted(Number(numbers[0]), 'byte')} of a live object, as ${name} demands`,
        )
      }
      if (this.isWritable && result.owner.region === 'constant')
        undefinedBehaviour(`${what} points to ${result.owner.name}, which is constant, and writable rules that out`)
    }
    return result
  }

  private add(name: string, numbers: readonly bigint[]): void {
    this.clauses.push({ name, numbers })
    this.isLax &&= name.endsWith('noundef')
    const [first, second] = numbers
    if (name.endsWith('nonnull')) this.low = Math.max(this.low, 1)
    else if (name.endsWith('align')) this.align = Math.max(this.align, Number(first))
    else if (name.includes('dereferenceable')) this.dereferenceable = Math.max(this.dereferenceable, Number(first))
    else if (name.endsWith('nofpclass')) {
      const keepsFinite = (Number(first) & ~(FLOAT_CLASSES.nan | FLOAT_CLASSES.inf)) === 0
      this.low = Math.max(this.low, keepsFinite ? -Number.MAX_VALUE : NaN)
      this.high = Number.MAX_VALUE
    } else if (name.endsWith('range')) {
      const [low, end] = [first, second].map((bound) => signed(this.type.scalar.bits, bound))
      this.low = Math.max(this.low, low === end ? NaN : Number(low))
      if (low < end) this.high = Math.min(this.high, Number(end - 1n))
    }
  }

  private restrict(m: Machine, clause: Clause, type: Type, datum: Datum, what: string): Datum {
    if (isList(datum)) return datum.map((member, at) => this.restrict(m, clause, type.member(at) as Type, member, what))
    const breach = breachOf(clause, type, datum)
    return breach ? m.poison(`${what} is ${breach}, which ${clause.name} rules out`, clause.name) : datum
  }
}

/** Those of an attribute such as `range` or `align`. For `nofpclass`, its mask. */
export function numbersOf({ name, args }: Attribute): bigint[] {
  if (name !== 'nofpclass') return args.map((arg) => BigInt(arg.split(' ').at(-1) as string))
  const words = args.flatMap((arg) => arg.split(' '))
  return [BigInt(words.reduce((mask, word) => mask | (FLOAT_CLASSES[word] ?? Number(word)), 0))]
}

/** What the value is, if that makes it poison. */
function breachOf({ name, numbers }: Clause, type: Type, lane: Lane): string | null {
  if (lane instanceof Pointer) {
    if (name.endsWith('nonnull') && lane.address === 0n) return 'null'
    return name.endsWith('align') && lane.address % numbers[0] !== 0n ? `not aligned to ${numbers[0]}` : null
  }
  if (typeof lane !== 'bigint') return null
  if (name.endsWith('nofpclass')) return classOf(type, lane) & Number(numbers[0]) ? `${toNumber(type, lane)}` : null
  if (!name.endsWith('range')) return null
  for (let at = 0; at < numbers.length; at += 2) {
    if (unsigned(type.bits, lane - numbers[at]) < unsigned(type.bits, numbers[at + 1] - numbers[at])) return null
  }
  return `${lane}`
}

export function isReachable(m: Machine, pointer: Pointer, size: bigint): boolean {
  const object = m.memory.objectOf(pointer)
  if (size === 0n || (object.isOpaque && object !== NOWHERE)) return true
  return object.life !== Life.Released && pointer.address >= object.start && pointer.address + size <= object.end
}
