import type { Position } from '../../../shared/api'
import type { LifeEvent, Touch, Touches } from '../../../shared/model/changes'
import { Outline } from '../../diff/outline'
import { isLlvmIr } from '../../diff/version'
import type { History } from '../history/history'
import { finish, type Work } from '../work'
import { Chronicle, type ChronicleEntry } from './chronicle'

/** The whole life of an instruction or block that exists at any step. */
export function lifeOf(history: History, name: string, id: number): LifeEvent[] {
  return finish(livesOf(history, name, [id]))[0] ?? []
}

/** Each life once. Ids that have none are left out. */
export function* livesOf(history: History, name: string, ids: Iterable<number>): Work<LifeEvent[][]> {
  const { lives } = yield* Chronicle.of(history, name)
  const found = new Set(Array.from(ids, (id) => lives.get(id)))
  const described: LifeEvent[][] = []
  for (const life of found) {
    if (life) described.push(life.map((entry) => describe(history, name, entry)))
    yield { label: 'Following instructions', done: described.length, total: found.size }
  }
  return described
}

function describe(history: History, name: string, entry: ChronicleEntry): LifeEvent {
  const step = entry.event === 'removed' ? entry.step - 1 : entry.step
  const outline = Outline.of(history.snapshot({ function: name, step, rewrite: null }))
  const replay = history.replay(name, entry.step)
  const index = replay.touching([entry.id]).at(-1)
  const rewrite = index === undefined ? null : { index, rule: replay.rewrites[index][0] }
  return { ...entry, rewrite, text: outline.text(outline.itemOf(entry.id)) }
}

/** For each instruction and block after a step, what last touched it. */
export function* touches(history: History, at: Position): Work<Touches> {
  const { lives } = yield* Chronicle.of(history, at.function, at.step)
  const ids = Int32Array.from(history.snapshot({ ...at, rewrite: null }).ids.order)
  const distinct: Touch[] = []
  const known = new Map<string, number>()
  const indices = ids.map((id) => {
    const last = lives.get(id)?.findLast(({ step }) => step <= at.step)
    if (!last || last.event === 'removed') return -1
    const { step, pass, event, inferred } = last
    const key = `${step} ${event}`
    const index = known.get(key) ?? distinct.push({ step, pass, event, inferred }) - 1
    known.set(key, index)
    return index
  })
  return { ids, indices, distinct }
}

/** The id that stands for a local at a position, or else its own: for steps that have no rewrites to tell it. */
export function* follow(history: History, at: Position, id: number): Work<number> {
  const snapshot = history.snapshot(at)
  const outline = Outline.of(snapshot)
  if (outline.itemOf(id) !== 0) return id
  const { lives } = yield* Chronicle.of(history, at.function, id < snapshot.ids.limit ? at.step : Infinity)
  const life = lives.get(id)
  return snapshot.ids.order.find((other) => life && lives.get(other) === life) ?? id
}

/** The life of the local that is spelled `%x` after a step or, with none, in the function's last LLVM IR. */
export function* blame(history: History, name: string, value: string, step?: number): Work<LifeEvent[]> {
  const hasIr = (at: number): boolean =>
    history.formAt(name, at) !== 'missing' && isLlvmIr(history.snapshot({ function: name, step: at, rewrite: null }))
  const states = history.read.states(history.part(name)).filter(({ form }) => form !== 'machine' && form !== 'loop')
  const at = step ?? states.findLast((state) => hasIr(state.step))?.step ?? history.read.lastStep()
  if (!hasIr(at)) throw new Error(`the recording holds no LLVM IR of '${name}' after step ${at}`)
  const outline = Outline.of(history.snapshot({ function: name, step: at, rewrite: null }))
  const bare = (spelled: string): string => spelled.replace(/^%?"?|"$/g, '')
  const item = outline.ids.findIndex((_, item) => item > 0 && bare(outline.name(item)) === bare(value))
  if (item < 0) {
    throw new Error(`'${name}' has no value %${bare(value)} after step ${at}; --step names another step`)
  }
  if (item >= outline.firstBlock) return (yield* livesOf(history, name, [outline.ids[item]]))[0]
  // An argument is as old as its function.
  const [[first]] = yield* livesOf(
    history,
    name,
    history.snapshot({ function: name, step: states[0].step, rewrite: null }).ids.order.slice(0, 1),
  )
  return [{ ...first, id: item, text: outline.name(item), rewrite: null }]
}
