/** The questions to the solver: is there a run of the target that no run of the source covers? */
import type { Signature } from '../../ir/attributes'
import type { Type } from '../../ir/types'
import { Speller } from '../../text/printer/spell'
import { allAttributes } from '../attributes'
import { integerText, listText } from '../inputs'
import { unmatchedAccesses } from './aliasing'
import { encode, laneName } from './function'
import { compareHeaders, OF_ACCESSES } from './header'
import { scriptsOf } from './script'
import type { Encoding } from './encoding'
import { unmodelled, type Term } from './terms'
import { Width, World, type Lane, type Obligation } from './world'

const MOST_CALLS = 200

export class Query {
  /** Why its answers prove nothing. */
  readonly gaps: string[]
  /** Scripts that are all satisfiable if the two can differ, and of which the last is only then. Null if they plainly cannot. */
  readonly difference: string[] | null
  /** Whether some runs may go past the bound, or do one of the `limits`, which are not modelled. */
  readonly isPartial: boolean
  readonly isBounded: boolean
  readonly limits: string[]
  /** Where it is partial: as `difference`, but such a run counts as one. */
  readonly uncovered: string[] | null
  /** Whether undef inputs need a query of their own. */
  readonly hasOpenInputs: boolean
  private readonly world: World

  /** Throws `Unmodelled`. `settled` gains the arguments that cannot be undef. */
  constructor(obligation: Obligation, hasUndefInputs: boolean, settled = new Set<string>()) {
    const world = (this.world = new World(obligation, hasUndefInputs, new Set(settled)))
    const { t } = world
    const functions = [obligation.source, obligation.target]
    const tracksArguments = functions.some(({ body, signature }) =>
      allAttributes(body.module, signature as Signature).some(({ name }) => OF_ACCESSES.has(name)),
    )
    const [source, target] = functions.map(({ body }, at) => encode(world, body, at === 0, tracksArguments))
    for (const name of source.needed) settled.add(name)
    compareHeaders(source, target)
    for (const [what, runs] of unmatchedAccesses(source, target)) target.escapes.set(what, runs)
    const isOutside = t.or(...[source, target].flatMap(({ cuts, escapes }) => [...cuts, ...escapes.values()]))
    const refines = t.and(t.not(t.or(...target.faults)), coversCalls(source, target), coversEnd(source, target))
    const ask = (condition: Term): string[] | null => {
      const goal = t.and(t.not(t.or(...source.faults)), condition)
      return goal === t.false ? null : scriptsOf(t, t.and(...world.facts, ...world.separation(), goal))
    }
    this.isPartial = isOutside !== t.false
    this.difference = ask(t.not(t.or(refines, isOutside)))
    this.uncovered = this.isPartial ? ask(t.or(t.not(refines), isOutside)) : null
    this.limits = [source, target].flatMap(({ escapes }) =>
      [...escapes].filter(([, term]) => term !== t.false).map(([what]) => what),
    )
    this.isBounded = source.cuts.length + target.cuts.length > 0
    this.gaps = [...world.gaps]
    this.hasOpenInputs = world.hasOpenInputs
  }

  /** The arguments in a model of a query without undef inputs; null for those that testing must find. */
  argumentsIn(model: ReadonlyMap<string, bigint>): (string | null)[] {
    const { body } = this.world.obligation.source
    const speller = new Speller(body.module)
    return body.arguments().map((argument) => {
      let lane = 0
      const text = (type: Type): string => {
        if (type.isAggregate || type.kind === 'vector') {
          const members = type.kind === 'struct' ? type.subtypes : new Array<Type>(type.count).fill(type.element)
          return listText(
            type,
            members.map((member) => `${speller.type(member)} ${text(member)}`),
          )
        }
        const name = laneName(argument, lane++)
        const bits = model.get(name) ?? 0n
        if (model.get(`${name}_poison`)) return 'poison'
        if (type.kind === 'pointer') return 'null'
        return type.isFloat ? speller.value(body.module.constants.float(type, bits)) : integerText(type, bits)
      }
      return body.type(argument).kind === 'pointer' ? null : text(body.type(argument))
    })
  }
}

/**
 * The source chooses for a freeze once, but here it sees the target's choices of undef first. So where what it froze
 * matters, the target's value must be one that those choices do not change.
 */
function covers(source: Encoding, target: Encoding, allowed: Lane, lane: Lane, guard: Term): Term {
  const { t } = source
  const purpose = source.world.newPurpose()
  const [a, b] = [source.use(allowed, 'fixed', purpose), target.use(lane, 'fixed', purpose)]
  const isFrozen = [a.value, a.poison, a.tag, guard].some((term) => term.isFrozen)
  const isSteady = isFrozen ? t.not(target.varies(lane, b)) : t.true
  return t.or(a.poison, t.and(t.not(b.poison), t.equal(a.value, b.value), t.equal(a.tag, b.tag), isSteady))
}

/** At one arbitrary byte, which stands for all. */
function coversMemory(source: Encoding, target: Encoding, counts: number[], guard: Term, isEnd: boolean): Term {
  const { t, world } = source
  if (counts.every((count) => count === 0)) return t.true
  // At the end, stack slots are gone.
  const seen = t.resize(isEnd ? t.input('left', Width.Object - 2) : t.input('seen', Width.Object - 1), Width.Object)
  const address = t.input('seen_address', world.pointerBits)
  const [a, b] = [source, target].map(({ memory }, at) => memory.read(seen, address, counts[at]))
  if ([a.value, a.poison, a.tag].some(({ isFrozen }) => isFrozen)) world.gaps.add('memory that depends on a freeze')
  return t.implies(world.isWritable(seen), covers(source, target, a, b, guard))
}

function coversCalls(source: Encoding, target: Encoding): Term {
  const { t } = source
  if (source.calls.length + target.calls.length > MOST_CALLS) unmodelled('this many calls')
  const pairs = source.calls.flatMap((a) =>
    target.calls.map((b) => {
      const coincide = t.and(a.reach, b.reach, t.equal(a.count, b.count))
      if (coincide === t.false || a.shape !== b.shape || [...b.promises].some((promise) => !a.promises.has(promise)))
        return t.not(coincide)
      const values = a.values.map((lane, at) => covers(source, target, lane, b.values[at], coincide))
      const memory = a.isMarker ? t.true : coversMemory(source, target, [a.writes, b.writes], coincide, false)
      return t.implies(coincide, t.and(...values, memory))
    }),
  )
  return t.and(t.equal(source.callCount, target.callCount), ...pairs)
}

function coversEnd(source: Encoding, target: Encoding): Term {
  const { t, returns } = source
  const results =
    target.result.length > 0
      ? source.result.map((lane, at) => covers(source, target, lane, target.result[at], returns))
      : []
  const memory = coversMemory(
    source,
    target,
    [source, target].map((side) => side.memory.writes.length),
    returns,
    true,
  )
  return t.and(t.equal(returns, target.returns), t.implies(returns, t.and(...results, memory)))
}
