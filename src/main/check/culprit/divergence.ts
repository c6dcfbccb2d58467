/**
 * The first value that differs between the runs before and after a step. A pass may rightly change a value, so the
 * one that counts is the first on the way to a wrong store, call, branch or return.
 */
import { groupBy } from '../../../shared/group-by'
import type { Divergence, RunMoment } from '../../../shared/model/culprit'
import { isFlawed, isList, Pointer, Poison, Undef, type Datum } from '../../exec/datum'
import type { Machine } from '../../exec/machine'
import { NOWHERE } from '../../exec/memory/allocation'
import { showTyped } from '../../exec/show'
import type { Global } from '../../ir/global'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import type { Steps } from '../testing'
import { Tracer, What, type Happening } from './trace'
import { changedFunctions, type Twins } from './twins'

interface Parting {
  before: Happening
  after: Happening
}

/** A value that ran another number of times is looked for among no more than these. */
const MOST_TURNS = 256

/** Both stand at their start. Null if no instruction that both have shows the difference. */
export function* diverge(source: Machine, target: Machine): Steps<Divergence | null> {
  const changed = yield* changedFunctions(source.module, target.module)
  const twins = new Map(changed.map((each) => [each.after, each]))
  const oldTracer = new Tracer(
    source,
    changed.map(({ before }) => before),
  )
  const newTracer = new Tracer(target, [...twins.keys()])
  for (;;) {
    const [before, after] = [yield* oldTracer.next(), yield* newTracer.next()]
    if (before.length === 0 || after.length === 0) return null
    const parting = yield* firstParting(before, after, twins)
    if (parting) return describe(parting, target)
  }
}

const keyOf = ({ routine, call, inst, what }: Happening): string => `${routine.name} ${call} ${inst} ${what}`

function* firstParting(olds: Happening[], news: Happening[], all: Map<Global, Twins>): Steps<Parting | null> {
  const [oldGroups, newGroups] = [groupBy(olds, keyOf), groupBy(news, keyOf)]
  const turns = new Map<string, number>()
  /** For each result that is or may be wrong, the first wrong one that went into it. */
  const origins = new Map<Happening, Parting>()
  for (const [index, after] of news.entries()) {
    if (index % 1000 === 999) yield
    const twins = all.get(after.routine.global) as Twins
    const inst = twins.olds.get(after.inst) ?? 0
    const [inherited] = after.inputs
      .flatMap((input) => origins.get(input) ?? [])
      .sort((a, b) => a.after.steps - b.after.steps)
    if (after.what === What.Failure) return inherited ?? { before: counterpart(olds, news, after, twins), after }

    const key = keyOf(after)
    const turn = turns.get(key) ?? 0
    turns.set(key, turn + 1)
    const group = oldGroups.get(keyOf({ ...after, inst })) ?? []
    const stays = twins.olds.get(twins.after.body.block(after.inst)) === (inst && twins.before.body.block(inst))
    const isInStep = (twins.hasSameBlocks && stays) || group.length === newGroups.get(key)?.length
    const fits = isInStep ? group.slice(turn, turn + 1) : group.length > MOST_TURNS ? [] : group
    const isComparable = fits.length > 0 && (after.what !== What.Way || twins.hasSameBlocks)
    const datum = after.what === What.Way ? BigInt(twins.olds.get(Number(after.datum)) ?? 0) : after.datum
    if (isComparable && fits.some((before) => covers(before.datum, datum))) continue
    const origin = inherited ?? (isComparable ? { before: group.at(turn) ?? group[group.length - 1], after } : null)
    if (isComparable && after.what !== What.Result) return origin
    if (origin) origins.set(after, origin)
  }
  return null
}

/** Where the other run stands at a failure: at the same instruction, or else at the last that both came to. */
function counterpart(olds: Happening[], news: Happening[], failure: Happening, twins: Twins): Happening {
  const ofCall = (batch: Happening[]): Happening[] =>
    batch.filter(({ routine, call }) => routine.name === failure.routine.name && call === failure.call)
  const [before, after] = [ofCall(olds), ofCall(news)]
  const reached = new Set(before.map(({ inst }) => inst))
  const last = after.findLast(({ inst }) => reached.has(twins.olds.get(inst) ?? 0))
  const turnsOf = (batch: Happening[], inst?: Value): Happening[] => {
    const own = batch.filter((each) => each.inst === inst)
    return own.filter((each, at) => each.steps !== own[at - 1]?.steps)
  }
  const turns = turnsOf(before, last && twins.olds.get(last.inst))
  return turns.at(turnsOf(after, last?.inst).length - 1) ?? turns.at(-1) ?? olds[0]
}

/** Objects have other addresses and names in the two runs, so only the offset of a pointer counts. */
function covers(allowed: Datum, actual: Datum): boolean {
  if (isList(allowed) || isList(actual))
    return isList(allowed) && isList(actual) && allowed.every((lane, at) => covers(lane, actual[at] ?? lane))
  if (allowed instanceof Poison || (allowed instanceof Undef && !(actual instanceof Poison))) return true
  if (isFlawed(actual) || !(allowed instanceof Pointer && actual instanceof Pointer)) return allowed === actual
  if ((allowed.owner === NOWHERE) !== (actual.owner === NOWHERE)) return false
  return allowed.address - BigInt(allowed.owner.start) === actual.address - BigInt(actual.owner.start)
}

function describe({ before, after }: Parting, target: Machine): Divergence {
  if (after.what !== What.Failure) return { what: nameOf(after), before: momentOf(before), after: momentOf(after) }
  const message = target.outcome?.kind === 'ub' ? target.outcome.message : ''
  return {
    what: 'the behaviour',
    before: { ...momentOf(before), value: 'defined' },
    after: { ...momentOf(after), value: `undefined: ${message}` },
  }
}

function nameOf({ routine: { body, speller }, inst, what }: Happening): string {
  if (what === What.Result) return speller.value(inst)
  if (what === What.Way) return 'the branch taken'
  if (body.opcode(inst) === Op.Ret) return 'the result'
  if (body.opcode(inst) === Op.Store) return what === 0 ? 'the stored value' : 'the address'
  return what === body.operands(inst).length - 1 ? 'the callee' : `argument ${what + 1}`
}

function momentOf({ routine: { body, speller, global }, inst, what, type, datum, steps }: Happening): RunMoment {
  const value =
    what === What.Way
      ? speller.value(Number(datum))
      : what === What.Failure
        ? ''
        : showTyped(body.module, type, datum, 8)
  return { steps, function: body.module.nameOf(global), text: speller.instruction(inst), value }
}
