/** Arguments to try, as `--args` takes them: plain and boundary values, constants from the code, and random ones. */
import { fromNumber, toNumber } from '../exec/floats'
import type { Attribute } from '../ir/attributes'
import { layoutOf } from '../ir/data-layout'
import type { Constant } from '../ir/constants'
import type { Global } from '../ir/global'
import type { Module } from '../ir/module'
import { Op } from '../ir/opcodes'
import { signed, signedMinimum, unsigned } from '../ir/semantics/integer'
import { isSoftFloat } from '../ir/semantics/soft-float'
import type { Type } from '../ir/types'
import { Speller } from '../text/printer/spell'
import { meaningful, named } from './attributes'
import { Random } from './random'

/** Each comes with either sign. */
const FLOATS = [0, 0, 1, 0.5, 2, 3, 2.5, 0.1, 1e10, 1e38, 1e300, 1e-40, Infinity, NaN]
/** Of buffers. A large one comes early, since it may stand for a large struct. */
const FIRST_SIZES: readonly (number | undefined)[] = [64, 64, 64, 2048]
const SIZES = [1, 2, 3, 4, 8, 16, 64, 64, 64, 64, 256, 256, 1024, 2048]
const MOST_MEMBERS = 256
const LARGEST_BUFFER = 1 << 16
/** Inputs before this one are well defined, since those make the clearest counterexamples. */
const FIRST_FLAWED = 150

export class Inputs {
  private readonly random = new Random(1)
  private readonly module: Module
  private readonly speller: Speller
  private readonly harvest: bigint[]
  private readonly floatHarvest: number[]
  private round = 0
  /** The integers of the input that is being made. */
  private used: bigint[] = []

  /** The arguments are for the first of the functions. */
  constructor(private readonly functions: readonly Global[]) {
    this.module = functions[0].body.module
    this.speller = new Speller(this.module)
    const constants = [...new Set(functions.flatMap(constantsOf))]
    this.harvest = [...new Set(constants.flatMap(({ kind, integer }) => (kind === 'integer' ? integer : [])))]
    this.floatHarvest = constants.flatMap(({ kind, type, integer }) =>
      kind === 'float' && isSoftFloat(type) ? toNumber(type, integer) : [],
    )
  }

  /** Null if a parameter has a type of which no constant can be made. `given` holds some of the arguments. */
  next(given: readonly (string | null)[] = []): string | null {
    this.used = []
    const { valueType, signature } = this.functions[0]
    const args = valueType.params.map((type, at) => {
      const value = given[at] ?? this.argument(type, meaningful(this.module, signature?.paramAttributes[at]))
      return value && `${this.speller.type(type)} ${value}`
    })
    this.round++
    return args.includes(null) ? null : args.join(', ')
  }

  /** As a rule it keeps to the parameter's attributes, since a run that breaks them tells nothing. */
  private argument(type: Type, attributes: readonly Attribute[]): string | null {
    if (type.kind === 'pointer') {
      const sizes = attributes.map(({ name, args, type: pointee }) =>
        name.startsWith('dereferenceable')
          ? Number(args[0])
          : pointee
            ? (layoutOf(this.module).of(pointee)?.size ?? 0)
            : 0,
      )
      return this.pointer(Math.min(Math.max(0, ...sizes), LARGEST_BUFFER))
    }
    const range = named(attributes, 'range')?.args.map((arg) => BigInt(arg.split(' ').at(-1) as string))
    const span = range && unsigned(type.scalar.bits, range[1] - range[0])
    if (!span || type.kind !== 'integer' || this.round % 8 === 7) return this.value(type)
    return integerText(type, range[0] + (unsigned(type.bits, this.integer(type.bits) - range[0]) % span))
  }

  private flaw(): string | null {
    return this.round >= FIRST_FLAWED && this.random.below(10) === 0 ? this.random.pick(['poison', 'undef']) : null
  }

  private pointer(least: number): string {
    const { random } = this
    if (this.round > 2 && random.below(10) === 0) return this.flaw() ?? 'null'
    const size = Math.max(least, FIRST_SIZES[this.round] ?? random.pick(SIZES))
    if (this.round === 0 || random.below(8) === 0) return `[${size} x i8] ${this.flaw() ?? 'zeroinitializer'}`
    const bits = size % 4 === 0 ? random.pick(size > 64 ? [32] : [8, 32]) : 8
    const type = this.module.types.array(this.module.types.integer(bits), (size * 8) / bits)
    // No part is flawed alone. LLVM takes that for harmless when it widens a copy, or makes a switch of comparisons.
    return `${this.speller.type(type)} ${this.value(type, false)}`
  }

  private value(type: Type, mayBeFlawed = true): string | null {
    if (!layoutOf(this.module).of(type) || type.scalable || type.kind === 'target') return null
    if (type.isAggregate || type.kind === 'vector') return this.members(type, mayBeFlawed)
    const flaw = mayBeFlawed && this.flaw()
    if (flaw) return flaw
    if (type.kind === 'pointer') return 'null'
    if (type.kind === 'integer') return integerText(type, this.integer(type.bits))
    if (!isSoftFloat(type)) return 'zeroinitializer'
    return this.speller.value(this.module.constants.float(type, this.float(type)))
  }

  private float(type: Type): bigint {
    const { random, floatHarvest } = this
    const way = random.below(4)
    if (way === 0) return fromNumber(type, Number(this.integer(32)) / 8)
    const bits = fromNumber(type, random.pick(way === 1 && floatHarvest.length > 0 ? floatHarvest : FLOATS))
    return random.below(2) === 0 ? bits : bits ^ (1n << BigInt(type.bits - 1))
  }

  private members(type: Type, mayBeFlawed: boolean): string | null {
    const count = type.kind === 'struct' ? type.subtypes.length : type.count
    if (count === 0 || count > MOST_MEMBERS) return 'zeroinitializer'
    const members = Array.from({ length: count }, (_, at) => {
      const member = type.member(at) as Type
      const value = this.value(member, mayBeFlawed)
      return value && `${this.speller.type(member)} ${value}`
    })
    return members.includes(null) ? null : listText(type, members as string[])
  }

  private integer(bits: number): bigint {
    const integer = this.round < 2 ? BigInt(this.round) : this.draw(bits)
    this.used.push(integer)
    return integer
  }

  private draw(bits: number): bigint {
    const { random, harvest, used } = this
    const near = (integer: bigint): bigint => integer + random.pick([0n, 0n, 1n, -1n])
    const way = random.below(this.round < 12 ? 4 : 10)
    if (way < 2 && harvest.length > 0) return near(random.pick(harvest))
    if (way < 4) return BigInt(random.below(12) - 2)
    if (way === 4) return near(random.pick([0n, -1n, signedMinimum(bits), -signedMinimum(bits) - 1n]))
    if (way === 5) return near(1n << BigInt(random.below(bits)))
    if (way === 6 && used.length > 0) return near(random.pick(used))
    return way < 8 ? BigInt(random.below(256) - 64) : random.bits(bits)
  }
}

export function integerText({ bits }: Type, integer: bigint): string {
  return bits === 1 ? String(signed(1, integer) !== 0n) : String(signed(bits, integer))
}

/** A vector, array or struct of typed members. */
export function listText(type: Type, members: readonly string[]): string {
  const list = members.join(', ')
  if (type.kind === 'struct') return type.packed ? `<{ ${list} }>` : `{ ${list} }`
  return type.kind === 'array' ? `[${list}]` : `<${list}>`
}

function constantsOf({ body }: Global): Constant[] {
  const { constants } = body.module
  const operands = body.instructions().flatMap((inst) => (body.opcode(inst) === Op.Alloca ? [] : body.operands(inst)))
  const lanes = operands.flatMap((operand) => [operand, ...(constants.constant(operand)?.operands ?? [])])
  return lanes.flatMap((lane) => constants.constant(lane) ?? [])
}
