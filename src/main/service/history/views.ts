import type { Position } from '../../../shared/api'
import { Cache } from '../../../shared/cache'
import type { Body } from '../../ir/body'
import type { Module } from '../../ir/module'
import { parseModule } from '../../text/parser/module'
import type { View } from '../view'
import { finish } from '../work'
import { Context } from './context'
import type { History } from './history'
import { Identity } from './identity'
import { moduleText } from './module-text'

/** Turns positions into IR. */
export class Views {
  private readonly contexts = new Cache<number, Context>(3)
  private readonly wholes = new Cache<number, Module>(1)
  /** From each step that changed the module to the newest step whose context has been built since. */
  private readonly newest = new Map<number, number>()

  /** `untouched` gives the input's module, for as long as no pass has run on it. */
  constructor(
    private readonly history: History,
    private readonly untouched: () => Module | null,
  ) {}

  /** Call it when steps were discarded. */
  forget(): void {
    this.contexts.clear()
    this.wholes.clear()
    this.newest.clear()
  }

  at(position: Position): View {
    const { history } = this
    const at = history.clamp(position)
    if (at.step === 0 && (this.untouched() || history.read.module().damaged)) return this.whole(at)
    // Within a step that changes the module, a function keeps its old types and globals up to its last rewrite.
    const isEarly = history.isPartWay(at) && history.read.lastModuleChange(at.step) === at.step
    const { body, identity } = this.contextFor(isEarly ? at.step - 1 : at.step).parse(history.snapshot(at))
    return this.view(at, body, identity)
  }

  private whole({ function: name, step }: Position): View {
    const { read } = this.history
    const state = read.functionState(this.history.part(name), step)
    const global = this.moduleAfter(read.lastChangeOfAny(step)).findGlobal(name)
    if (!state || !global?.hasBody) throw new Error(`'${name}' has no body at step ${step}`)
    return this.view({ function: name, step, rewrite: null }, global.body, Identity.restore(global.body, state.ids))
  }

  private moduleAfter(step: number): Module {
    const { read } = this.history
    const parse = (): Module => {
      // The old one may be large, so it goes first.
      this.wholes.clear()
      return parseModule(step === 0 ? read.source() : finish(moduleText(read, step)), { lazy: true }).module
    }
    return (step === 0 && this.untouched()) || this.wholes.get(step, parse)
  }

  private view(at: Position, body: Body, identity: Identity): View {
    return {
      at,
      module: body.module,
      body,
      idOf: (local) => identity.idOf(local),
      localOf: (id) => identity.localOf(body, id),
      before: () => this.at(this.history.previous(at)),
      whole: (name = at.function) => this.whole({ ...at, function: name }),
      originOf: (id) => this.history.origin(at, id),
    }
  }

  /** Between two steps that change the module, passes only add to it, so its newest state serves for all of them. */
  private contextFor(step: number): Context {
    const { read } = this.history
    const first = read.lastModuleChange(step)
    if (read.lastChangeOfAny(step, true) > (this.newest.get(first) ?? first)) {
      const end = (read.nextModuleChange(step) ?? read.lastStep() + 1) - 1
      this.newest.set(first, read.lastChangeOfAny(end, true))
    }
    const newest = this.newest.get(first) ?? first
    return this.contexts.get(newest, () => new Context(this.history, newest))
  }
}
