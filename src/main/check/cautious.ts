/**
 * Runs the source for all of its choices at once. The bits in which the two values of an `Undef` differ are those that
 * a choice may change: of undef, of a freeze, of an address, of a NaN or of a rounding. What may be poison is poison,
 * and where the path depends on a choice, the run stops. So what this run leaves defined, every run of the source gives.
 */
import { findFlaw, integerOf, isList, Pointer, Poison, Undef } from '../exec/datum'
import type { Datum, Known, Lane, Trail } from '../exec/datum'
import { classOf, fromNumber, toNumber } from '../exec/floats'
import type { Frame } from '../exec/frame'
import type { Builtin, Reply } from '../exec/library/call'
import type { Link } from '../exec/link'
import { Life, NOWHERE } from '../exec/memory/allocation'
import { Kind } from '../exec/memory/pages'
import { unsupported } from '../exec/outcome'
import { findLoan } from '../exec/promises/loan'
import type { Site } from '../exec/site'
import { Flag, Op } from '../ir/opcodes'
import { isDivision, isShift, unsigned } from '../ir/semantics/integer'
import type { Type } from '../ir/types'
import { WatchedCall } from './library-promises'
import { Trial } from './trial'
import { TrustedPromises } from './trusted-promises'

const MOST_ENUMERATED_BITS = 8
const WIDEST_SCRIPTED = 2
const LOOSE_MATH = Flag.Reassoc | Flag.Reciprocal | Flag.Contract | Flag.Approximate
const [SIGNALLING, NAN, ZERO, INFINITE] = [1, 3, 96, 516]
const EXACT_MATH =
  /^(llvm\.)?(fabs|copysign|floor|ceil|trunc|round|roundeven|rint|nearbyint|sqrt|fma|m(in|ax)imum)([fl]?$|\.)/
const MOVES_FLOATS = /^llvm\.(fabs|copysign|masked|vector\.reverse)/
/** They may give anything for a NaN, or for a number that is too large. */
const PARTIAL_MATH = /^(llvm\.)?(l?l(rint|round)|frexp|modf)/
const SIGN_ONLY = /^((str|mem|b)\w*cmp|strcoll|is[a-z]+|f?puts)$/

export class CautiousTrial extends Trial {
  /** What each freeze of a narrow integer gives, and how many values it could. Beyond its end, it is extended by zeros. */
  script: { choice: number; count: number }[] = []
  private scripted = 0
  readonly promises = new TrustedPromises(this)

  override run(): void {
    this.attempt(() => {
      this.promises.beforeStep()
      this.checkAtomic(this.site as Site)
    })
    const { site, frame } = this
    super.run(this.steps + 1)
    if (!site || this.outcome) return
    if (site.opcode === Op.Store && site.types[0].isAggregate) this.poisonPadding(site, frame as Frame)
    // Phis run as a part of the branch, and can have fast-math flags too.
    const edge = frame === this.frame ? site.edges.find(({ target }) => target === this.site) : null
    for (const { phi } of edge?.moves ?? [])
      if (phi.flags) this.setResult(phi, this.read(frame as Frame, phi.result, phi.type))
  }

  override callLibrary(link: Link, builtin: Builtin, args: readonly Datum[]): Reply {
    return new WatchedCall(this, link, args, (...access) => this.promises.checkAccess(...access)).run(builtin)
  }

  override revealAddress(): void {
    unsupported('the C library reads an address')
  }

  override choose(bits: number, salt: number): bigint {
    const link = this.site?.link
    if (link?.builtin && !link.name.startsWith('llvm.')) unsupported('the C library reads undef')
    return super.choose(bits, salt)
  }

  override strictly<Operand extends Known = bigint>(
    given: readonly Lane[],
    apply: (...known: Operand[]) => Lane,
  ): Lane {
    const { site } = this
    const takesAnyNaNAlike = site && (isFloatArithmetic(site.opcode) || site.opcode === Op.FCmp)
    const lanes = takesAnyNaNAlike ? given.map((lane) => oneNaN(site.types[0].scalar, lane)) : given
    const undef = lanes.find((lane) => lane instanceof Undef)
    if (!undef || !site) return super.strictly(lanes, apply)
    const { opcode, flags, types } = site
    if (isDivision(opcode) && lanes.some((lane) => lane instanceof Poison)) unsupported('a division of poison by undef')
    const isNumeric = opcode >= Op.Add && opcode <= Op.FCmp && types.every(({ scalar }) => scalar.bits > 0)
    if (!isNumeric || lanes.some((lane) => lane instanceof Poison)) return this.poison('it may be poison')
    const masks = lanes.map((lane, at) => unsigned(types[at].scalar.bits, looseBits(lane)))
    const isFew = masks.reduce((sum, mask) => sum + bitsOf(mask).length, 0) <= MOST_ENUMERATED_BITS
    // Each bit of a bitwise result depends on one bit of an operand, so all zeros and all ones show every outcome.
    const isBitwise =
      (opcode >= Op.And && opcode <= Op.Xor) ||
      (opcode >= Op.Trunc && opcode <= Op.SExt) ||
      (isShift(opcode) && masks[1] === 0n)
    if (isFew || isBitwise) {
      const choices = lanes.map((lane, at) =>
        (isFew ? subsetsOf(masks[at]) : [0n, masks[at]]).map(
          (bits) => this.fromBits(types[at].scalar, (integerOf(chosen(lane)) & ~masks[at]) | bits) as Operand,
        ),
      )
      const [firsts, seconds] = choices
      const results = firsts.flatMap((a) => (seconds ? seconds.map((b) => apply(a, b)) : apply(a)))
      if (!isFew && flags !== 0) return this.poison('it may be poison')
      return results.reduce((a, b) => this.either(a, b, undef.trail))
    }
    if (isDivision(opcode) && (masks[1] !== 0n || lanes[1] === -1n)) unsupported('a division that undef may break')
    const mayBePoison = flags & ~LOOSE_MATH || isShift(opcode) || opcode === Op.FPToSI || opcode === Op.FPToUI
    return mayBePoison ? this.poison('it may be poison') : this.anyOf(site.type.scalar)
  }

  override either(first: Lane, second: Lane, trail: Trail): Lane {
    if (first instanceof Poison || second instanceof Poison) return first instanceof Poison ? first : second
    const [a, b] = [chosen(first), chosen(second)]
    if (a instanceof Pointer || b instanceof Pointer)
      return first === second ? first : this.poison('it is either pointer')
    const mask = (a ^ b) | looseBits(first) | looseBits(second)
    return mask === 0n ? a : new Undef(a, a ^ mask, trail)
  }

  override setResult(site: Site, datum: Datum): void {
    if (site.opcode === Op.Alloca) this.promises.noteSlot(site, datum as Pointer)
    const widened = this.widen(site, this.operandsOf(site), datum)
    // What may be poison may break `noundef`.
    if (findFlaw(widened) instanceof Poison) site.link?.result.enforce(this, widened, 'the result')
    super.setResult(site, widened)
  }

  /** It must be asked before the step, which overwrites what it reads. */
  private checkAtomic(site: Site): void {
    if (site.opcode !== Op.AtomicRMW && site.opcode !== Op.CmpXchg) return
    if (site.opcode === Op.AtomicRMW && site.type.scalar.isFloat) unsupported('atomic arithmetic on floats')
    const [pointer] = this.operandsOf(site)
    if (pointer instanceof Pointer && this.readsAddress(site.types[1], pointer))
      unsupported('atomic arithmetic on an address')
  }

  /** Adds to a result whatever else the instruction may give. */
  private widen(site: Site, operands: readonly Datum[], datum: Datum): Datum {
    const { opcode, type, link } = site
    const poison = (): Datum => this.build(type, () => this.poison('it may be poison'))
    const anything = (): Datum =>
      this.remake(type, datum, (scalar, lane) => (lane instanceof Poison ? lane : this.anyOf(scalar)))
    const [first, second] = operands
    switch (opcode) {
      case Op.Freeze:
        return this.remake(type, first, (scalar, lane) => this.freeze(scalar, lane))
      case Op.ExtractElement:
      case Op.InsertElement:
        return operands.at(-1) instanceof Undef ? poison() : datum
      case Op.GetElementPtr: {
        const moves = operands
          .slice(1)
          .flat()
          .some((index) => index !== 0n)
        // Whether an address outside its object wraps depends on where that lies; a bare number may lie in no object.
        const mayBreak = (lane: Datum): boolean =>
          lane instanceof Pointer &&
          (lane.owner.isOpaque
            ? (site.flags & Flag.InBounds) !== 0
            : (site.flags & (Flag.Nusw | Flag.Nuw)) !== 0 && !isWithin(lane))
        return moves && [datum].flat().some(mayBreak) ? poison() : datum
      }
      case Op.PtrToInt:
      case Op.PtrToAddr:
        return [first].flat().every((lane) => lane instanceof Pointer && lane.owner === NOWHERE) ? datum : anything()
      case Op.ICmp: {
        if (site.types[0].scalar.kind !== 'pointer') return datum
        const others = [second].flat()
        const isEquality = site.predicate === 'eq' || site.predicate === 'ne'
        return [first].flat().every((lane, at) => compareAlike(lane, others[at], isEquality)) ? datum : anything()
      }
      case Op.Load:
        if (site.contract && findFlaw(datum)) return poison()
        return this.readsAddress(type, first as Pointer) ? poison() : datum
    }
    const isCall = opcode === Op.Call || opcode === Op.Invoke
    const name = isCall && link?.builtin ? link.name : ''
    if (/^llvm\.(objectsize|is\.constant|ptrmask)/.test(name)) return anything()
    if (SIGN_ONLY.test(name) && datum !== 0n && !isOnlyComparedWithZero(site)) return anything()
    // LLVM takes each result of the C library for `noundef`.
    if (name && !link?.result.isLax && findFlaw(datum))
      return name.startsWith('llvm.') ? poison() : unsupported(`a result of @${name} that breaks an attribute`)
    if (PARTIAL_MATH.test(name) && !fitsResult(site, first)) unsupported(`@${name} of a number out of its range`)
    const meets = (classes: number): boolean =>
      operands.some((each, at) => this.hasClass(site.types[at], each, classes))
    const ruledOut = (site.flags & Flag.NoNaNs ? NAN : 0) | (site.flags & Flag.NoInfs ? INFINITE : 0)
    if (ruledOut && (this.hasClass(type, datum, ruledOut) || (isCall && meets(ruledOut)))) return poison()
    if (site.flags & LOOSE_MATH) return ruledOut ? poison() : anything()
    // A comparison is blind to the sign of zero anyway.
    const mayFlipZero = site.flags & Flag.NoSignedZeros && opcode !== Op.FCmp
    if (mayFlipZero && (meets(ZERO) || this.hasClass(type, datum, ZERO))) return anything()
    if (!type.scalar.isFloat || !(isFloatArithmetic(opcode) || name) || MOVES_FLOATS.test(name)) return datum
    const isExtremum = /^(llvm\.m(in|ax)num|fm(in|ax))/.test(name) && !meets(NAN | ZERO)
    if (name && !EXACT_MATH.test(name) && !isExtremum) return anything()
    return this.remake(type, datum, (scalar, lane) => {
      if (!this.hasClass(scalar, lane, NAN)) return lane
      // Only a signalling NaN that went in can come out.
      return this.anyOf(scalar, lane instanceof Undef || meets(SIGNALLING) ? 0n : quietNaN(scalar))
    })
  }

  /** Tools disagree on whether the padding that a store writes is undef or poison. */
  private poisonPadding({ slots, types }: Site, frame: Frame): void {
    const { pages } = this.memory
    const start = Number((this.read(frame, slots[1], types[1]) as Pointer).address)
    const flaw = { poison: 0xff, undef: 0, trail: this.origin('it is padding') }
    for (let at = start; at < start + this.layoutOf(types[0]).storeSize; at++)
      if (pages.kinds[at] === Kind.Fresh) pages.setFlaw(at, flaw)
  }

  private freeze(type: Type, lane: Lane): Lane {
    if (!findFlaw(lane)) return lane
    if (type.kind !== 'integer' || type.bits > WIDEST_SCRIPTED) return lane instanceof Poison ? this.anyOf(type) : lane
    const { choice } = (this.script[this.scripted++] ??= { choice: 0, count: 2 ** type.bits })
    return this.fromBits(type, BigInt(choice))
  }

  /** Any value that has the bits of `ones` set. */
  private anyOf(type: Type, ones = 0n): Undef {
    return new Undef(this.fromBits(type, ones), this.fromBits(type, -1n), this.origin('the source may choose it'))
  }

  private remake(type: Type, datum: Datum, change: (scalar: Type, lane: Lane) => Lane): Datum {
    return isList(datum)
      ? datum.map((each, at) => this.remake(type.member(at) as Type, each, change))
      : change(type, datum)
  }

  private hasClass({ scalar }: Type, datum: Datum, classes: number): boolean {
    const has = (each: Datum): boolean => {
      if (isList(each)) return each.some(has)
      const lane = oneNaN(scalar, each)
      return lane instanceof Undef || (typeof lane === 'bigint' && (classOf(scalar, lane) & classes) !== 0)
    }
    return scalar.isFloat && has(datum)
  }

  /** Whether a load takes the bytes of a pointer as anything but that pointer. */
  private readsAddress(type: Type, { address }: Pointer): boolean {
    const { kinds } = this.memory.pages
    let reads = false
    this.build(type, (scalar, offset) => {
      const start = Number(address) + offset
      const part = kinds.subarray(start, start + this.layoutOf(scalar).storeSize)
      const isWhole =
        scalar.kind === 'pointer' && part.every((kind, at) => kind === (at ? Kind.PointerRest : Kind.PointerStart))
      reads ||= !isWhole && (part.includes(Kind.PointerStart) || part.includes(Kind.PointerRest))
      return 0n
    })
    return reads
  }
}

const chosen = (lane: Lane): Known => (lane instanceof Undef ? lane.value : (lane as Known))
const looseBits = (lane: Lane): bigint => (lane instanceof Undef ? integerOf(lane.value) ^ integerOf(lane.other) : 0n)

const isFloatArithmetic = (opcode: Op): boolean =>
  (opcode >= Op.FAdd && opcode <= Op.FRem) || opcode === Op.FPTrunc || opcode === Op.FPExt

/** The bits that every quiet NaN has. */
const quietNaN = (type: Type): bigint => unsigned(type.bits - 1, fromNumber(type, NaN))

/** A float that is a quiet NaN under every choice becomes one of them. */
function oneNaN(type: Type, lane: Lane): Lane {
  if (!(lane instanceof Undef)) return lane
  const quiet = quietNaN(type)
  return (integerOf(lane.value) & ~looseBits(lane) & quiet) === quiet ? lane.value : lane
}

function fitsResult({ type, types }: Site, operand: Datum): boolean {
  const limit = type.scalar.kind === 'integer' ? 2 ** (type.scalar.bits - 2) : Infinity
  return [operand].flat().every((lane) => typeof lane === 'bigint' && Math.abs(toNumber(types[0].scalar, lane)) < limit)
}

function bitsOf(mask: bigint): bigint[] {
  const bits: bigint[] = []
  for (let rest = mask; rest !== 0n; rest &= rest - 1n) bits.push(rest & -rest)
  return bits
}

const subsetsOf = (mask: bigint): bigint[] =>
  bitsOf(mask).reduce((subsets, bit) => subsets.flatMap((subset) => [subset, subset | bit]), [0n])

const isWithin = ({ address, owner }: Pointer): boolean => address >= owner.start && address <= owner.end

/** Whether `captures` says that a call learns nothing by comparing the first with the second, so that it may get a copy. */
function hidesAddressFrom(own: Pointer, other: Pointer): boolean {
  const loan = findLoan(own.provenance, ({ terms }) => terms.hidesAddress)
  return loan !== null && other.address !== 0n && !findLoan(other.provenance, (each) => each === loan)
}

/** Whether two pointers compare the same way wherever their objects lie. */
function compareAlike(a: Datum, b: Datum, isEquality: boolean): boolean {
  if (!(a instanceof Pointer) || !(b instanceof Pointer)) return true
  if (hidesAddressFrom(a, b) || hidesAddressFrom(b, a)) return false
  if (a.owner === b.owner) return isEquality || a.owner === NOWHERE || (isWithin(a) && isWithin(b))
  if (!isEquality) return false
  if (a.owner === NOWHERE || b.owner === NOWHERE)
    return [a, b].every((each) => (each.owner === NOWHERE ? each.address === 0n : isWithin(each)))
  const isApart = ({ address, owner }: Pointer): boolean =>
    owner.life === Life.Live &&
    address >= owner.start &&
    address < owner.end &&
    !(owner.global?.unnamedAddress && owner.writeEnd < 0)
  return isApart(a) && isApart(b)
}

function isOnlyComparedWithZero({ routine: { body }, inst }: Site): boolean {
  const { constants } = body.module
  return body
    .users(inst)
    .every((user) => body.opcode(user) === Op.ICmp && constants.integerOf(body.operand(user, 1)) === 0n)
}
