import { grouped } from '../../shared/display/format'
import type { Global } from '../ir/global'
import type { Module } from '../ir/module'
import type { Type } from '../ir/types'
import type { Value } from '../ir/value'
import { settle } from './calls'
import { Context } from './context'
import type { Datum, Pointer } from './datum'
import type { Frame } from './frame'
import { Globals } from './globals'
import { Output } from './output'
import { FRESH_LIBRARY, runProgram, type LibraryState } from './library/process'
import { Call, type Builtin, type Reply } from './library/call'
import type { Link } from './link'
import type { Allocation } from './memory/allocation'
import { Memory, type MemorySnapshot } from './memory/memory'
import { limitReached, Stop, unsupported, type Outcome } from './outcome'
import { AccessLog } from './promises/log'
import { beginLap, continueLap, nextLap, type Lap } from './promises/progress'
import type { Right } from './promises/terms'
import { TypeTag } from './promises/type-tags'
import { runQuickly } from './quick/loop'
import { locate, Registers, type RegisterSnapshot } from './registers'
import { Routine } from './routine'
import type { Edge, Site } from './site'
import { step } from './step'

export interface Options {
  /** Chooses what `undef` and `freeze` give. */
  seed: number
  steps: number
  /** In bytes. */
  memory: number
  depth: number
  /** Without the quick loop, every instruction takes the general way, to the same effect. */
  quick: boolean
  /** Whether a variable that the module only declares gets memory, which is then for the caller to fill. */
  laysDeclared: boolean
  /** Whether a load from a freed block, or against a promise, gives poison: a compiler may have hoisted it. */
  speculates: boolean
}

export const DEFAULT_OPTIONS: Options = {
  seed: 0,
  steps: 2_000_000_000,
  memory: 256 * 2 ** 20,
  depth: 200_000,
  quick: true,
  laysDeclared: false,
  speculates: false,
}
/** Addresses are small integers. */
export const LARGEST_MEMORY = 2 ** 30

/** `run` comes back after this many instructions, or this many bytes of bulk operations, at the latest. */
const STRETCH = 50_000
const EFFORT = 2 ** 21

export interface MachineSnapshot {
  steps: number
  site: Site | null
  frame: Frame | null
  outcome: Outcome | null
  library: LibraryState
  log: AccessLog
  lap: Lap | null
  outputLengths: number[]
  counts: Float64Array
  registers: RegisterSnapshot
  memory: MemorySnapshot
}

/** Runs a module. It is deterministic: the same start, options and supplied results give the same steps. */
export class Machine extends Context {
  readonly options: Options
  readonly memory: Memory
  readonly registers = new Registers()
  readonly globals = new Globals(this)
  readonly stdout = new Output()
  readonly stderr = new Output()
  /** Of all functions, in the order that they were made ready. */
  readonly edges: Edge[] = []
  /** The results of calls to unknown functions, by the step of the call. */
  readonly supplied = new Map<number, Datum | undefined>()
  frame: Frame | null = null
  library = FRESH_LIBRARY
  log = new AccessLog()
  /** Null until the run ends. An instruction that fails is not counted, and stays the current one. */
  outcome: Outcome | null = null
  /** `run` comes back once a return leaves this many frames, or fewer. */
  pauseDepth = 0
  /** Is told of each access that the library or the general step makes. */
  onAccess: ((pointer: Pointer, size: number, right: Right) => void) | null = null
  private lap: Lap | null = null
  private readonly tags = new Map<Value, TypeTag | null>()
  private readonly routines = new Map<Global, Routine>()
  private readonly links = new Map<Site | Type, Map<Allocation, Link>>()

  constructor(module: Module, options: Partial<Options> = {}) {
    super(module, options.seed ?? DEFAULT_OPTIONS.seed)
    this.options = { ...DEFAULT_OPTIONS, ...options }
    this.memory = new Memory(Math.min(this.options.memory, LARGEST_MEMORY, 2 ** this.layout.pointer(0).bits))
    this.attempt(() => this.globals.lay())
  }

  /** Whether the program itself has ended the run. */
  get hasEnded(): boolean {
    return this.outcome?.kind === 'returned' || this.outcome?.kind === 'exited'
  }

  /** Stands before the first instruction of the module's constructors, and then of `entry`. */
  start(entry: Global, makeArguments: () => readonly Datum[]): void {
    this.attempt(() => settle(this, runProgram(this, entry, makeArguments())))
  }

  /**
   * Runs at least one instruction, and at most until `steps` is `until`. It comes back early before a site that is a
   * pause, after a write to a watch, at `pauseDepth`, and every millisecond or so.
   */
  run(until = Infinity): void {
    const { memory, options } = this
    const end = Math.min(until, this.steps + STRETCH, options.steps, nextLap(this.steps))
    memory.triggered = null
    memory.pages.effort = 0
    if (this.outcome) return
    this.attempt(() => {
      if (this.steps >= options.steps) limitReached(`it ran for the limit of ${grouped(options.steps)} instructions`)
      if (this.steps === nextLap(this.steps - 1)) this.lap = beginLap(this)
      for (const first = this.steps; this.steps < end;) {
        if (!this.lap) runQuickly(this, end - this.steps)
        if (this.steps === end || (this.site?.isPause && this.steps > first)) return
        const site = this.site as Site
        step(this)
        this.steps++
        this.lap &&= continueLap(this, this.lap, site)
        if (memory.triggered || (this.frame as Frame).depth <= this.pauseDepth || memory.pages.effort > EFFORT) return
      }
    })
    if (this.hasEnded) this.steps++
  }

  /** Runs to the end. */
  finish(): Outcome {
    while (!this.outcome) this.run()
    return this.outcome
  }

  routineOf(global: Global): Routine {
    let routine = this.routines.get(global)
    if (!routine) this.routines.set(global, (routine = new Routine(this, global)))
    return routine
  }

  tagOf(node: Value): TypeTag | null {
    if (!this.tags.has(node)) this.tags.set(node, TypeTag.of(this.module, node))
    return this.tags.get(node) as TypeTag | null
  }

  /** `caller` is a call, or the type as which the library calls. */
  linkOf(caller: Site | Type, target: Allocation, make: () => Link): Link {
    const links = this.links.get(caller) ?? new Map<Allocation, Link>()
    if (!links.has(target)) this.links.set(caller, links.set(target, make()))
    return links.get(target) as Link
  }

  callLibrary(link: Link, builtin: Builtin, args: readonly Datum[]): Reply {
    return builtin(new Call(this, link, args))
  }

  /** The library is about to use an object's address as a number, or as text. */
  revealAddress(): void {}

  /** Answers a call to a function that has neither a body nor a stand-in in the library. */
  callUnknown({ name }: Link, _args: readonly Datum[]): Reply {
    if (this.supplied.has(this.steps)) return this.supplied.get(this.steps)
    return unsupported(`the function @${name}, which the module only declares`, name)
  }

  /** An operand or a local, in a frame. */
  read({ base }: Frame, slot: number, type: Type): Datum {
    return this.registers.read(locate(slot, base), type)
  }

  /** Those of an instruction of the current frame. Metadata reads as zero. */
  operandsOf({ slots, types }: Site): Datum[] {
    return slots.map((slot, at) =>
      types[at].kind === 'metadata' ? 0n : this.read(this.frame as Frame, slot, types[at]),
    )
  }

  setResult({ result, type }: Site, datum: Datum): void {
    this.registers.write((this.frame as Frame).base + result, type, datum)
  }

  snapshot(): MachineSnapshot {
    const { steps, site, frame, outcome, library, log, lap } = this
    const counts = new Float64Array(this.edges.length)
    for (let at = 0; at < counts.length; at++) counts[at] = this.edges[at].count
    const outputLengths = [this.stdout.length, this.stderr.length]
    const registers = this.registers.snapshot(frame?.end ?? 0)
    const memory = this.memory.snapshot()
    this.log = log.copy()
    return { steps, site, frame, outcome, library, log, lap, outputLengths, counts, registers, memory }
  }

  /** Goes back to the first of the snapshots, which must be all that were taken since, in order. */
  restore(snapshots: readonly MachineSnapshot[]): void {
    for (const { memory } of snapshots.toReversed()) this.memory.restore(memory)
    const { steps, site, frame, outcome, library, log, lap, outputLengths, counts, registers } = snapshots[0]
    Object.assign(this, { steps, site, frame, outcome, library, lap, log: log.copy() })
    for (let each = frame; each; each = each.caller) each.tenure.isOver = false
    ;[this.stdout.length, this.stderr.length] = outputLengths
    this.edges.forEach((edge, at) => (edge.count = at < counts.length ? counts[at] : 0))
    this.registers.restore(registers)
  }

  protected attempt(work: () => void): void {
    try {
      if (!this.outcome) work()
    } catch (error) {
      if (error instanceof Stop) this.outcome = error.outcome
      else if (error instanceof RangeError)
        this.outcome = { kind: 'limit', message: `a value is too large or too deeply nested (${error.message})` }
      else throw error
    }
  }
}
