import type { Position } from '../../../shared/api'
import type { RunMove, RunPoints } from '../../../shared/api/run'
import type { FlagBlame, NamedValue, RunPlace, RunState, RunView, TrailStop } from '../../../shared/run'
import { findFlaw, type Pointer } from '../../exec/datum'
import { parseCondition, type Condition } from '../../exec/debug/condition'
import { Debugger, type Move } from '../../exec/debug/debugger'
import { valuesInScope } from '../../exec/debug/scope'
import type { Machine } from '../../exec/machine'
import type { Watch } from '../../exec/memory/memory'
import type { Output } from '../../exec/output'
import { localSlot } from '../../exec/registers'
import type { Site } from '../../exec/site'
import type { Body } from '../../ir/body'
import { Op } from '../../ir/opcodes'
import { parseOperand } from '../../text/parser/operand'
import { lifeOf } from '../blame/life'
import { messageOf } from '../errors'
import type { History } from '../history/history'
import { Identity } from '../history/identity'
import { inSlices, type Work } from '../work'
import { Describer, stackOf } from './describe'
import { runValue, slotValue } from './values'
import { variablesAt } from './variables'

const SHOWN_FRAMES = 200
const SHOWN_OUTPUT = 100_000

/** A run in the window: a debugger on the module of one step, told in the names and ids of the timeline. */
export class LiveRun {
  readonly describer: Describer
  private readonly debug: Debugger
  private readonly identities = new Map<Body, Identity>()
  private readonly moduleNumber: number
  private moving: Move | null = null
  private pause: RunState['pause'] = null

  constructor(
    readonly m: Machine,
    private readonly history: History,
    private readonly at: Position,
  ) {
    this.moduleNumber = history.read.part(history.part(at.function)).module
    this.debug = new Debugger(m)
    this.describer = new Describer(m, (body, local) => ({
      function: this.nameOf(body),
      id: this.identity(body).idOf(local),
    }))
  }

  async move(move: RunMove): Promise<void> {
    const steps = (this.moving = this.plan(move))
    this.pause = null
    function* work(): Work<RunState['pause']> {
      for (let next; ; yield { label: 'Running', done: 0, total: 1 }) if ((next = steps.next()).done) return next.value
    }
    try {
      const done = await inSlices(work(), () => this.moving === steps)
      if (done) this.pause = done.result
    } finally {
      if (this.moving === steps) this.moving = null
    }
  }

  halt(): void {
    if (this.moving) this.pause = 'paused'
    this.moving = null
  }

  setPoints(breakpoints: RunPoints['breakpoints'], watches: Watch[]): (string | null)[] {
    const conditions = new Map<Site, Condition>()
    const problems = breakpoints.map(({ condition, ...instruction }) => {
      try {
        const site = this.siteOf(instruction)
        const [own, other] = [parseCondition(this.m, site, condition), conditions.get(site)]
        conditions.set(site, other ? () => own() || other() : own)
        return null
      } catch (error) {
        return messageOf(error)
      }
    })
    this.debug.setBreakpoints(conditions)
    this.debug.setWatches(watches)
    if (this.m.steps === 0 && !this.moving) this.pause = this.debug.pause()
    return problems
  }

  supply(text: string): void {
    const { m } = this
    if (m.outcome?.kind !== 'unsupported' || m.outcome.callee === null || !m.site)
      throw new Error('No call waits for a result.')
    const { type } = m.site
    m.supplied.set(
      m.steps,
      type.kind === 'void' ? undefined : m.globals.datumOf(parseOperand(text, type, m.module, null)),
    )
    m.outcome = null
  }

  state(): RunState {
    const { m, describer } = this
    const tail = (output: Output): string => output.bytes(Math.max(output.length - SHOWN_OUTPUT, 0)).toString()
    return {
      step: this.at.step,
      entry: this.at.function,
      isMoving: this.moving !== null,
      steps: m.steps,
      pause: this.pause,
      outcome: m.outcome && describer.outcome(m.outcome),
      stack: stackOf(m, SHOWN_FRAMES).map(({ site }) => describer.place(site)),
      depth: this.debug.depth,
      stdout: tail(m.stdout),
      stderr: tail(m.stderr),
    }
  }

  view(at: Position, depth: number): RunView | null {
    const { m, history } = this
    const body = this.bodyOf(at.function)
    const own = { ...this.at, function: at.function }
    const isDumped = [at, own].every(({ step }) => history.formAt(at.function, step) !== 'missing')
    if (!body || !isDumped || history.snapshot(at).key !== history.snapshot(own).key) return null
    const idOf = (local: number): number => local && this.identity(body).idOf(local)
    const taken = m.edges.filter(({ routine, count }) => count > 0 && routine.body === body)
    const edges = taken.map(({ from, to, count }) => ({ from: idOf(from), to: idOf(to), count }))
    const found = stackOf(m, SHOWN_FRAMES).find(({ frame }) => frame.depth <= depth && frame.routine.body === body)
    if (!found) return { frame: null, values: [], variables: [], edges }
    const { frame, site } = found
    const { speller } = frame.routine
    const values = valuesInScope(site).map((local): NamedValue => {
      const type = body.type(local)
      const datum = m.read(frame, localSlot(local), type)
      const value = body.opcode(local) === Op.Alloca ? slotValue(m, type, datum as Pointer) : runValue(m, type, datum)
      return { ...value, id: idOf(local), name: speller.value(local), type: speller.type(type) }
    })
    return { frame: { depth: frame.depth, id: idOf(site.inst) }, values, variables: variablesAt(m, frame, site), edges }
  }

  trail(depth: number, id: number): TrailStop[] {
    const found = stackOf(this.m, SHOWN_FRAMES).find(({ frame }) => frame.depth === depth)
    if (!found) return []
    const { body } = found.frame.routine
    const local = this.identity(body).localOf(body, id)
    if (!valuesInScope(found.site).includes(local)) return []
    return this.describer.trail(findFlaw(this.m.read(found.frame, localSlot(local), body.type(local))))
  }

  /** The instruction of a function that reads so; of several, the one that is next. */
  locate(symbol: string, text: string): Pick<RunPlace, 'function' | 'id'> | null {
    const global = this.m.module.findGlobal(symbol)
    if (!global?.hasBody) return null
    const { body, speller } = this.m.routineOf(global)
    const alike = [...body.instructions()].filter((inst) => speller.instruction(inst) === text)
    const found = alike.find((inst) => inst === this.m.site?.inst) ?? alike.at(0)
    return found ? { function: this.nameOf(body), id: this.identity(body).idOf(found) } : null
  }

  /** It follows a copy that was inlined back into its callee. */
  blame(name: string, id: number, flag: string, step = this.at.step): FlagBlame | null {
    if (this.history.formAt(name, step) === 'missing') return null
    const life = lifeOf(this.history, name, id).filter((event) => event.step <= step)
    const hasFlag = (text: string): boolean => text.includes(` ${flag}`)
    const since = life.at(life.findLastIndex(({ text }) => !hasFlag(text)) + 1)
    if (!since) return null
    const original =
      since.inlinedFrom?.id && this.blame(since.inlinedFrom.function, since.inlinedFrom.id, flag, since.step - 1)
    return original || { function: name, step: since.step, pass: since.pass, id: since.id, inferred: since.inferred }
  }

  private plan(move: RunMove): Move {
    const { debug, m } = this
    if (typeof move === 'object')
      return 'steps' in move ? debug.travel(move.steps) : debug.forward(0, this.siteOf(move))
    if (move === 'back' || (move === 'backOver' && m.hasEnded)) return debug.travel(Math.max(m.steps - 1, 0))
    const depths = { into: Infinity, over: debug.depth, out: debug.depth - 1, resume: 0 }
    if (move in depths) return debug.forward(depths[move as keyof typeof depths])
    return debug.backward(move === 'reverse' ? 0 : move === 'backOver' ? debug.depth : debug.depth - 1)
  }

  private siteOf({ function: name, id }: { function: string; id: number }): Site {
    const body = this.bodyOf(name)
    const local = body ? this.identity(body).localOf(body, id) : 0
    if (!body || !local || body.opcode(local) === Op.Argument)
      throw new Error(`There is no such instruction after step ${this.at.step}.`)
    return this.m.routineOf(body.global).siteAt(local)
  }

  /** Null for a function that is not in the module that runs. */
  private bodyOf(name: string): Body | null {
    const { history } = this
    const global = this.m.module.findGlobal(history.read.part(history.part(name)).name)
    return global?.hasBody && this.nameOf(global.body) === name ? global.body : null
  }

  private nameOf({ module, global }: Body): string {
    const name = module.nameOf(global)
    return this.history.functions.within(this.moduleNumber, name) ?? name
  }

  /** A function whose dumps were never fetched has no ids in the timeline. */
  private identity(body: Body): Identity {
    const { history, identities } = this
    if (!identities.has(body)) {
      const name = body.module.nameOf(body.global)
      const at = { ...this.at, function: this.nameOf(body) }
      if (!history.functions.within(this.moduleNumber, name) || history.formAt(at.function, at.step) === 'missing')
        return Identity.OWN
      identities.set(body, Identity.restore(body, history.snapshot(at).ids))
    }
    return identities.get(body) as Identity
  }
}
