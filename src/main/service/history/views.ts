import type { Position } from '../../../shared/api'
import { Cache } from '../../../shared/cache'
import type { Body } from '../../ir/body'
import type { Module } from '../../ir/module'
import { parseDefinition } from '../../text/parser/definition'
import { parseModule } from '../../text/parser/module'
import type { View } from '../view'
import { finish } from '../work'
import type { History } from './history'
import { Identity } from './identity'
import { moduleText } from './module-text'

export interface InputSource {
  /** The input's module, for as long as no pass has run on it. */
  untouched(): Module | null
  bytes(): Buffer
}

/** A module, with the bodies that were parsed within it. */
interface Context {
  module: Module
  size: number
  bodies: Cache<string, { body: Body; identity: Identity }>
}

/** In bytes of text. */
const CACHED_CONTEXTS = 150e6

/** Turns positions into IR. */
export class Views {
  private readonly contexts = new Cache<string, Context>(CACHED_CONTEXTS, ({ size }) =>
    Math.max(size, CACHED_CONTEXTS / 4),
  )
  /** From each step that changed the module to the newest step whose context has been built since. */
  private readonly newest = new Map<number, number>()

  constructor(
    private readonly history: History,
    private readonly input: InputSource,
  ) {}

  /** Call it when steps were discarded. */
  forget(): void {
    this.contexts.clear()
    this.newest.clear()
  }

  at(position: Position): View {
    const at = this.history.clamp(position)
    if (at.step === 0 && (this.input.untouched() || this.history.read.module().damaged)) return this.whole(at)
    // A step that changes the module does so before it changes its functions.
    const { module, bodies } = this.contextFor(at.step)
    const { key, code, ids } = this.history.snapshot(at)
    const { body, identity } = bodies.get(key, () => {
      const body = parseDefinition(Buffer.from(code.text), module)
      return { body, identity: Identity.restore(body, ids) }
    })
    return this.view(at, body, identity)
  }

  private whole({ function: name, step }: Position): View {
    const at = { function: name, step, rewrite: null }
    const state = this.history.read.functionState(this.history.part(name), step)
    const changed = this.history.read.lastChangeOfAny(step)
    const module = (changed === 0 && this.input.untouched()) || this.context(changed, changed).module
    const global = module.findGlobal(name)
    if (!state || !global?.hasBody) throw new Error(`'${name}' has no body at step ${step}`)
    return this.view(at, global.body, Identity.restore(global.body, state.ids))
  }

  private view(at: Position, body: Body, identity: Identity): View {
    return {
      at,
      module: body.module,
      body,
      idOf: (local) => identity.idOf(local),
      localOf: (id) => identity.localOf(body, id),
      before: () => this.at(this.history.previous(at)),
      whole: () => this.whole(at),
      originOf: (id) => this.history.origin(at, id),
    }
  }

  /** Between two steps that change the module, passes only add to it, so its newest state serves for all of them. */
  private contextFor(step: number): Context {
    const { read } = this.history
    const first = read.lastModuleChange(step)
    const needed = read.lastChangeOfAny(step, true)
    if (needed > (this.newest.get(first) ?? first)) {
      const end = (read.nextModuleChange(step) ?? read.lastStep() + 1) - 1
      this.newest.set(first, read.lastChangeOfAny(end, true))
    }
    return this.context(this.newest.get(first) ?? first, first)
  }

  private context(step: number, definitionsAt: number): Context {
    return this.contexts.get(`${step} ${definitionsAt}`, () => {
      const bytes = step === 0 ? this.input.bytes() : finish(moduleText(this.history.read, step, definitionsAt))
      return { module: parseModule(bytes, { lazy: true }).module, size: bytes.length, bodies: new Cache(8) }
    })
  }
}
