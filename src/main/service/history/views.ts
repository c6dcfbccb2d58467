import type { Position } from '../../../shared/api'
import { WHOLE_MODULE } from '../../../shared/api/reading'
import { Cache } from '../../../shared/cache'
import { Body } from '../../ir/body'
import { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import { parseModule } from '../../text/parser/module'
import { decodeBodies, decodeMetadata } from '../problems'
import type { View } from '../view'
import { finish, type Work } from '../work'
import { ModuleContext } from './context'
import type { History } from './history'
import { Identity } from './identity'
import { moduleText } from './module-text'

/** What a fragment may take from another moment's module: a struct keeps its fields, and a module its target. */
export const LASTING_LINES = /^(?:target |%.* = type ).*\n/gm

/** Turns positions into IR. */
export class Views {
  private readonly contexts = new Cache<number, ModuleContext>(3)
  private lastWhole: { step: number; module: Module } | null = null
  private readonly fragments = new Cache<string, Module>(4)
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
    this.lastWhole = null
    this.fragments.clear()
    this.newest.clear()
  }

  /** Whether the function is LLVM IR there. */
  exist(position: Position): boolean {
    if (position.function === WHOLE_MODULE) return position.step === 0 || this.history.read.isWhole(position.step)
    const at = this.history.clamp(position)
    return !['missing', 'machine', 'loop'].includes(this.history.formAt(at.function, at.step))
  }

  at(position: Position): View {
    if (position.function === WHOLE_MODULE) return this.withoutFunction(position)
    const { history } = this
    const at = history.clamp(position)
    if (at.step === 0 && (this.untouched() || history.read.module().damaged)) return this.whole(at)
    const step = history.moduleStep(at.function, at.step)
    if (step === null) return this.fragment(at)
    // Within a step that changes the module, a function keeps its old types and globals up to its last rewrite.
    const isEarly = history.isPartWay(at) && history.read.lastModuleChange(at.step) === at.step
    const { body, identity } = this.contextFor(isEarly ? step - 1 : step).parse(history.snapshot(at))
    return this.view(at, body, identity)
  }

  /** Does in slices what a query about the whole module would otherwise do at once. */
  *prepareWhole(at: Position, metadata: boolean): Work {
    const step = this.wholeStep(this.history.clamp({ ...at, rewrite: null }))
    if (step === null) return
    const module = yield* this.moduleAfter(step)
    yield* decodeBodies(module)
    if (metadata) yield* decodeMetadata(module)
  }

  private whole({ function: name, step }: Position): View {
    const at = { function: name, step, rewrite: null }
    const wholeStep = this.wholeStep(at)
    return wholeStep === null ? this.fragment(at) : this.within(finish(this.moduleAfter(wholeStep)), at)
  }

  /** The earliest step whose module is that of the position, or null for a fragment. */
  private wholeStep({ function: name, step }: Position): number | null {
    const { history } = this
    const wholeStep = name === WHOLE_MODULE ? step : history.moduleStep(name, step)
    return wholeStep === null ? null : history.read.lastChangeOfAny(wholeStep)
  }

  /** An empty body stands in for the function. */
  private withoutFunction(at: Position): View {
    const module = finish(this.moduleAfter(this.wholeStep(at) ?? 0))
    const body = new Body(module, new Global(0, 0, module.types.metadata, 0), 0)
    const view: View = {
      ...this.view(at, body, Identity.OWN),
      localOf: () => 0,
      before: () => view,
      whole: (name) => (name ? this.whole({ ...at, function: view.functionNamed(name) }) : view),
    }
    return view
  }

  /** The function alone. Its `#3` and `!12` were numbered for it, so they are left undefined. */
  private fragment(at: Position): View {
    const { history } = this
    const form = history.formAt(at.function, at.step)
    if (form === 'missing') throw new Error(`${history.whyMissing(at.function, at.step)}.`)
    if (form === 'machine') throw new Error('Machine IR is shown only as text.')
    if (form === 'loop') throw new Error('Only a loop of this function was dumped, so it is shown only as text.')
    const { key, code } = history.snapshot(at)
    const module = this.fragments.get(key, () => {
      const header = history.read.header(history.read.part(history.part(at.function)).module, at.step)
      const lasting = header?.toString().match(LASTING_LINES)?.join('') ?? ''
      return parseModule(Buffer.from(lasting + code.text), { lazy: true }).module
    })
    return this.within(module, at)
  }

  private within(module: Module, at: Position): View {
    const { history } = this
    const part = history.read.part(history.part(at.function))
    const global = module.findGlobal(part.name)
    if (!global?.hasBody) throw new Error(`'${at.function}' has no body at step ${at.step}`)
    const ids = history.read.functionState(part.id, at.step)?.ids ?? history.snapshot(at).ids
    return this.view(at, global.body, Identity.restore(global.body, ids))
  }

  private *moduleAfter(step: number): Work<Module> {
    const { read } = this.history
    const known = (step === 0 && this.untouched()) || (this.lastWhole?.step === step && this.lastWhole.module)
    if (known) return known
    // The old one may be large, so it goes first.
    this.lastWhole = null
    const source = step === 0 ? read.source() : null
    const { module } = parseModule(source?.length ? source : yield* moduleText(read, step), { lazy: true })
    this.lastWhole = { step, module }
    return module
  }

  private view(at: Position, body: Body, identity: Identity): View {
    return {
      at,
      module: body.module,
      body,
      idOf: (local) => identity.idOf(local),
      localOf: (id) => identity.localOf(body, id),
      before: () => this.at(this.history.previous(at)),
      whole: (name) => this.whole({ ...at, function: name ? this.history.namesake(at, name) : at.function }),
      functionNamed: (name) => this.history.namesake(at, name),
    }
  }

  /** Between two steps that change the module, passes only add to it, so its newest state serves for all of them. */
  private contextFor(step: number): ModuleContext {
    const { read } = this.history
    const first = read.lastModuleChange(step)
    if (read.lastChangeOfAny(step, true) > (this.newest.get(first) ?? first)) {
      const end = (read.nextModuleChange(step) ?? read.lastStep() + 1) - 1
      this.newest.set(first, read.lastChangeOfAny(end, true))
    }
    const newest = this.newest.get(first) ?? first
    return this.contexts.get(newest, () => new ModuleContext(this.history, newest))
  }
}
