import type { Position } from '../../../shared/api'
import type { RunMove, RunPoints } from '../../../shared/api/run'
import { messageOf } from '../../../shared/message-of'
import type { Code } from '../../../shared/model/code'
import type { FlagBlame, NamedValue, RunPlace, RunState, RunView, TrailStop } from '../../../shared/model/run'
import { findFlaw, type Pointer } from '../../exec/datum'
import { parseCondition, type Condition } from '../../exec/debug/condition'
import { Debugger, type Move } from '../../exec/debug/debugger'
import { valuesInScope } from '../../exec/debug/scope'
import type { Machine } from '../../exec/machine'
import type { Watchpoint } from '../../exec/memory/memory'
import type { Output } from '../../exec/output'
import { localSlot } from '../../exec/registers'
import type { Site } from '../../exec/site'
import { Op } from '../../ir/opcodes'
import { parseOperand } from '../../text/parser/operand'
import { lifeOf } from '../blame/life'
import type { History } from '../history/history'
import { inSlices, type Work } from '../work'
import { Describer, stackOf } from './describe'
import { RunListing } from './listing'
import { runValue, slotValue } from './values'
import { variablesAt } from './variables'

const SHOWN_FRAMES = 200
const SHOWN_OUTPUT = 100_000

/** A run in the window: a debugger on the module of one step, told in the names and ids of the timeline. */
export class LiveRun {
  readonly describer: Describer
  private readonly debug: Debugger
  private readonly listing: RunListing
  private moving: Move | null = null
  private pause: RunState['pause'] = null

  constructor(
    readonly m: Machine,
    private readonly history: History,
    private readonly at: Position,
  ) {
    this.listing = new RunListing(m.module, history, at)
    this.debug = new Debugger(m)
    this.describer = new Describer(m, (body, local) => this.listing.placeOf(body, local))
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

  setPoints(breakpoints: RunPoints['breakpoints'], watches: Watchpoint[]): (string | null)[] {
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
      isUnlisted: m.site !== null && !this.listing.listed(m.site.routine.body),
      stdout: tail(m.stdout),
      stderr: tail(m.stderr),
    }
  }

  code(name: string): Code {
    const body = this.listing.bodyOf(name)
    if (!body) throw new Error(`'${name}' has no body after step ${this.at.step}`)
    return this.listing.code(body)
  }

  /** Given a position, it is null unless the timeline shows there the function that runs. */
  view(at: Position | string, depth: number): RunView | null {
    const { m } = this
    const body = this.listing.bodyOf(typeof at === 'string' ? at : at.function)
    if (!body || (typeof at !== 'string' && !this.listing.isShownAt(body, at))) return null
    const idOf = (local: number): number => local && this.listing.identity(body).idOf(local)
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
    const local = this.listing.identity(body).localOf(body, id)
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
    return found ? this.listing.placeOf(body, found) : null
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
    const body = this.listing.bodyOf(name)
    const local = body ? this.listing.identity(body).localOf(body, id) : 0
    if (!body || !local || body.opcode(local) === Op.Argument)
      throw new Error(`There is no such instruction after step ${this.at.step}.`)
    return this.m.routineOf(body.global).siteAt(local)
  }
}
