import { isLibraryName } from '../../../shared/display/names'
import type { Remark } from '../../../shared/model/timeline'
import type { Dump } from '../../llvm/log/dump'
import { splitModule } from '../../llvm/log/split'
import type { Unit } from '../../llvm/log/unit'
import type { Reader } from '../../store/reader'
import { FIRST } from '../../store/schema'
import type { ToolStep, Writer } from '../../store/writer'
import { creditAfter, creditBefore, take } from './credit'
import { TrackedModule } from './tracked-module'
import type { TrackedPart } from './tracked-part'

export interface ToolRun {
  /** Its name. An empty one can be given later. */
  module: string
  tool: string
  command?: string | null
  /** Whether the dumps are to be fetched later, so that until then a function is known only at the input. */
  outline?: boolean
}

/** The pass of a step that holds changes which no dump accounts for. */
export const BETWEEN_DUMPS = '(between dumps)'
const WHOLE_MODULE: Unit = { scope: 'module', functions: [], label: null }

/** A step, with what is needed to attach a dump to it. */
interface OpenStep {
  row: ToolStep
  unit: Unit
  module: TrackedModule
  /** Whether the module was whole just before it. */
  wasWhole: boolean
}

/** Writes the steps of a real compiler, from a log or as it runs. */
export class PipelineWriter {
  /** −1 before the first run. */
  lastStep = -1
  /** How many dumps held lines that are no part of a function. */
  garbled = 0
  private readonly modules: TrackedModule[] = []
  private current: TrackedModule | null = null
  private run = 0
  /** The newest step. Its row is held back, so that it is written once. */
  private newest: OpenStep | null = null
  private isHeldBack = false
  private notices: string[] = []
  private firstFunction: string | null = null
  /** The steps below it were in the recording before, and these parts have been read back from there. */
  private firstNewStep = 0
  private readonly restored = new Set<TrackedPart>()

  /** With `read`, it goes on with the recording that is there. */
  constructor(
    private readonly write: Writer,
    private readonly read?: Reader,
  ) {
    if (read && read.runs().length > 0) this.resume(read)
  }

  /** The module of the newest run, or of the step that was last given a dump. */
  get module(): TrackedModule {
    if (!this.current) throw new Error('no run has started')
    return this.current
  }

  /** A module that is new gets a step `input`. Gives the run's id. */
  startRun({ module: name, tool, command = null, outline = false }: ToolRun): number {
    this.flush()
    const known = this.modules.find((module) => name !== '' && module.name === name)
    const module = (this.current = known ?? new TrackedModule(this.write, this.modules.length + 1, name))
    module.isOutline = outline
    this.write.addRun({ id: ++this.run, module: module.id, tool, command })
    if (known) return this.run
    this.modules.push(module)
    this.describe(module)
    module.inputStep = this.addStep({ pass: 'input', unit: WHOLE_MODULE })
    this.revise(module.inputStep, false, false)
    this.flush()
    return this.run
  }

  nameModule(name: string): void {
    this.module.name = name
    this.describe(this.module)
  }

  /** The module that the run starts from, as LLVM prints it. */
  input(text: Buffer): void {
    const dump = splitModule(text)
    if (!dump) throw new Error('the input module is cut short')
    this.write.addSource(0, text, this.module.id)
    this.before(dump)
  }

  /** Whether it changed anything is unknown until a dump tells. Gives its id. */
  addStep({ pass, unit, number = null }: { pass: string; unit: Unit; number?: number | null }): number {
    this.flush()
    const { module } = this
    const { scope, functions } = unit
    const row: ToolStep = {
      id: ++this.lastStep,
      run: this.run,
      number,
      pass,
      scope,
      unit: functions.length === 1 ? module.definition(functions[0]).row.id : null,
      label: functions.length > 1 ? functions.join(', ') : unit.label,
      changed: null,
      whole: false,
    }
    this.newest = { row, unit, module, wasWhole: module.lastWhole === module.lastStep }
    this.isHeldBack = true
    return (module.lastStep = row.id)
  }

  /** The dump before the step that is added next, which runs on `unit`. */
  before(dump: Dump, unit = WHOLE_MODULE): void {
    const { module } = this
    let gap: number | undefined
    const addGap = (changed: true | null): number => {
      gap ??= this.addStep({ pass: BETWEEN_DUMPS, unit })
      this.revise(gap, changed, false)
      return gap
    }
    // A whole step must stay as it is.
    if (dump.kind === 'module' && module.lastWhole === module.lastStep && !module.isExactly(dump.pieces)) addGap(true)
    const credit = creditBefore(module, addGap, (step, changed) => this.revise(step, changed, false))
    const taken = take(module, unit, dump, credit, () => true)
    this.conclude(module.lastStep, null, taken)
  }

  /**
   * The dump after a step, or null if there is none. The step may be an old one, but a function's steps must come in
   * order. `verdict` is the tool's own word on whether it changed anything.
   */
  after(step: number, dump: Dump | null, verdict: boolean | null = null): void {
    const { unit, module, wasWhole } = this.open(step)
    const isWanted = (part: TrackedPart): boolean => this.isWanted(part, step)
    const credit = creditAfter(module, step, unit, verdict, wasWhole)
    const taken = dump && take(module, unit, dump, credit, isWanted)
    const isComplete = dump !== null && (dump.kind === 'module' ? !!taken?.whole : unit.scope !== 'module')
    const shown = dump?.kind === 'functions' ? dump.pieces.map((piece) => piece.name) : dump ? unit.functions : []
    const unseen = unit.functions.filter((name) => !shown.includes(name))
    const changed = verdict ?? (taken?.changed || (isComplete && unseen.length === 0 ? (taken?.changed ?? null) : null))
    this.conclude(step, changed, taken ?? { whole: verdict === false && wasWhole, garbled: false })
    if (verdict === false || (dump && module.isOutline)) return

    const isAlone = unit.functions.length === 1
    const isForAll = !dump && unit.scope === 'module'
    for (const part of isForAll ? module.definitions.values() : unseen.map((name) => module.definition(name))) {
      if (!isWanted(part) || (isForAll && !part.stored)) continue
      part.settle()
      part.dumpedBefore = false
      if (verdict && isAlone) part.goStale(step, true)
      else part.pending = { step, isAlone }
    }
  }

  /** The step deleted a function's body, if it had one. */
  remove(step: number, name: string): void {
    const part = this.open(step).module.definitions.get(name)
    if (!part || !this.isWanted(part, step) || !part.stored) return
    part.remove(step, true)
    this.revise(step, true, false)
  }

  /** The dumps of these functions of `module` are all there, or those up to a step. */
  markKnown(names: Iterable<string>, until: number | null = null): void {
    for (const name of names) {
      const row = this.module.definitions.get(name)?.row
      if (!row || row.knownUntil === null) continue
      row.knownUntil = until === null ? null : Math.max(until, row.knownUntil)
      this.write.setKnownUntil(row.id, row.knownUntil)
    }
  }

  remark(step: number, remark: Omit<Remark, 'step' | 'pass'>): void {
    const { module, row } = this.open(step)
    const part = remark.function === null ? row.unit : (module.definitions.get(remark.function)?.row.id ?? row.unit)
    this.write.addRemark(step, part, remark)
  }

  fail(step: number, message: string): void {
    this.flush()
    this.write.failStep(step, message)
  }

  /** Something that the reader of the recording should know. */
  notice(text: string): void {
    if (this.notices.includes(text)) return
    this.notices.push(text)
    this.describe(this.modules[0])
  }

  /** Makes the newest step show. */
  flush(): void {
    if (!this.newest || !this.isHeldBack) return
    const { row, unit, module } = this.newest
    this.isHeldBack = false
    const members = unit.functions.length > 1 ? unit.functions.map((name) => module.definition(name).row.id) : []
    this.write.addToolStep(row, members)
    if (row.changed && row.unit !== null && module.id === FIRST) this.offerAsFirst(unit.functions[0])
  }

  finish(): void {
    this.flush()
    for (const module of this.modules) for (const part of module.definitions.values()) part.settle()
    for (const name of this.modules[0]?.definitions.keys() ?? []) this.offerAsFirst(name)
  }

  /** After the last step: passes that left no dump may have made any of the changes. */
  doubtChanges(): void {
    this.write.doubtChanges()
  }

  private conclude(
    step: number,
    changed: boolean | null,
    { whole, garbled }: { whole: boolean; garbled: boolean },
  ): void {
    if (garbled) this.garbled++
    if (whole) this.module.lastWhole = step
    if (changed !== null || whole) this.revise(step, changed, whole)
  }

  private revise(step: number, changed: boolean | null, whole: boolean): void {
    const row = this.newest?.row
    if (row?.id !== step || !this.isHeldBack) return this.write.reviseStep(step, changed, whole)
    row.changed ||= changed ?? row.changed
    row.whole ||= whole
  }

  /** Of an old recording, only the steps of functions that it does not know yet are taken. */
  private isWanted(part: TrackedPart, step: number): boolean {
    const { read } = this
    if (!read || step >= this.firstNewStep) return true
    const { knownUntil } = part.row
    if (knownUntil === null || step <= knownUntil) return false
    if (!this.restored.has(part)) part.restore(read, knownUntil)
    this.restored.add(part)
    return true
  }

  private open(step: number): OpenStep {
    if (this.newest?.row.id === step) return this.newest
    const { read } = this
    const row = read?.step(step)
    if (!read || !row) throw new Error(`step ${step} is not there to take a dump`)
    const parts = row.unit === null ? read.members(step) : [row.unit]
    const unit = { scope: row.scope, functions: parts.map((part) => read.part(part).name), label: row.label }
    this.current = this.modules[read.moduleOf(step) - 1]
    return { row, unit, module: this.current, wasWhole: false }
  }

  private resume(read: Reader): void {
    for (const { id, name } of read.modules()) {
      this.modules.push((this.current = new TrackedModule(this.write, id, name)))
      this.current.isOutline = true
      this.current.lastWhole = read.lastWhole(id, read.lastStep())
    }
    for (const row of read.allParts()) this.modules[row.module - 1]?.adopt(row)
    this.run = read.runs().length
    this.lastStep = read.lastStep()
    this.firstNewStep = this.lastStep + 1
    ;({ notices: this.notices, firstFunction: this.firstFunction } = read.module())
  }

  /** The first that is offered is shown, unless it is a library's and this one is the program's own. */
  private offerAsFirst(name: string): void {
    if (this.firstFunction !== null && (!isLibraryName(this.firstFunction) || isLibraryName(name))) return
    this.firstFunction = name
    this.describe(this.modules[0])
  }

  private describe({ id, name }: TrackedModule): void {
    const whole =
      id === FIRST ? { firstFunction: this.firstFunction, notices: this.notices } : { firstFunction: null, notices: [] }
    this.write.setModule(id, { name, damaged: false, ...whole })
  }
}
