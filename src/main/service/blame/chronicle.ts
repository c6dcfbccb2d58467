import { DEFAULT_DIFF_OPTIONS } from '../../../shared/api/changes'
import { Cache } from '../../../shared/cache'
import type { LifeEvent } from '../../../shared/model/changes'
import { deltaOf } from '../../diff/functions'
import { isLlvmIr } from '../../diff/version'
import type { State } from '../../store/rows'
import { changerOf, makerOf } from '../compare/coverage'
import { meaningsBetween } from '../diff/definitions'
import { placeAt } from '../diff/steps'
import type { History } from '../history/history'
import type { Work } from '../work'
import { Causes } from './causes'

/** What is kept of each event. The rest is looked up for the few that are asked for. */
export type ChronicleEntry = Omit<LifeEvent, 'text' | 'rewrite'>

class Chronicles {
  readonly byName = new Cache<string, Chronicle>(8)
}

/** The lives of all of one function's instructions and blocks, from the diff of each step that changed it. */
export class Chronicle {
  /** By id. An instruction shares its life with the one whose place it took. */
  readonly lives = new Map<number, ChronicleEntry[]>()
  /** The step of the newest state that was read. */
  private step = -1
  /** The ids that exist then. */
  private alive: readonly number[] = []

  /** Up to date at least as far as `step`. */
  static *of(history: History, name: string, step = Infinity): Work<Chronicle> {
    const { byName } = history.memo(Chronicles)
    const chronicle = byName.get(name, () => new Chronicle(history, name))
    const states = history.read.states(history.part(name))
    for (const [done, state] of states.entries()) {
      if (state.step <= chronicle.step || state.step > step) continue
      chronicle.add(state)
      chronicle.step = state.step
      yield { label: 'Following instructions', done, total: states.length }
      if (history.memo(Chronicles).byName !== byName) throw new Error('The steps changed meanwhile.')
    }
    return chronicle
  }

  private constructor(
    private readonly history: History,
    private readonly name: string,
  ) {}

  private add({ step, size, changed }: State): void {
    const { history, name } = this
    const pass = changerOf(history, { step, changed })
    const plain = { step, pass, inferred: false, inlinedFrom: null, replacedBy: null }
    if (size === null) {
      for (const id of this.alive) this.lives.get(id)?.push({ ...plain, event: 'removed', id })
      this.alive = []
      return
    }
    const [before, after] = [step - 1, step].map((each) => placeAt({ history, step: each }, name))
    const now = history.snapshot(after.at)
    // A life ends without an event where code generation takes over.
    if (!isLlvmIr(now)) return void (this.alive = [])
    const isFirst = this.alive.length === 0
    if (changed === false && now.ids.order.join() === this.alive.join()) return
    this.alive = now.ids.order
    if (isFirst) {
      const maker = makerOf(history, { step, changed })
      for (const id of now.ids.order) this.lives.set(id, [{ ...plain, pass: maker, event: 'created', id }])
      return
    }

    const options = DEFAULT_DIFF_OPTIONS
    const meanings = meaningsBetween(before, after, options)
    const delta = deltaOf(history.snapshot(before.at), now, { shareIds: true, meanings, options })
    const causes = new Causes(delta, pass, history.replay(name, step).rewrites)
    const inferred = Boolean(now.inferred)
    const { olds } = delta.pairing
    for (let item = delta.after.firstBlock; item < delta.after.count; item++) {
      const [old, id] = [delta.before.ids[olds[item]], delta.after.ids[item]]
      if (olds[item] >= 0 && old !== id) this.lives.set(id, this.lives.get(old) ?? [])
    }
    for (const { kind, old, item } of delta.items) {
      const id = item < 0 ? delta.before.ids[old] : delta.after.ids[item]
      const note = (event: ChronicleEntry['event'], more?: Partial<ChronicleEntry>): unknown =>
        this.lives.get(id)?.push({ ...plain, inferred, event, id, ...more })
      if (kind === 'added') {
        this.lives.set(id, [])
        const from = causes.inlinedFrom(item)
        note('created', { inlinedFrom: from && { ...from, function: history.namesake(after.at, from.function) } })
      } else if (kind === 'removed') note('removed', { replacedBy: causes.replacementOf(old) })
      else if (kind === 'moved') note('moved')
      if (item > 0 && delta.isChanged[item]) note('changed')
    }
  }
}
