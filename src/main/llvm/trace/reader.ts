/**
 * Reads a trace: what a tool prints with our flags. Unlike a saved log it names every pass that runs, whether or not
 * a dump follows, so two traces of one command have the same steps whichever functions they dump.
 */
import type { Dump, Header } from '../log/dump'
import { LogReader } from '../log/reader'
import type { DumpFolder } from './dump-folder'
import { continuesRemark, parseRemark, startsRemark, type TracedRemark } from './remarks'

/** One module's way through the optimiser, or through code generation. */
export interface Segment {
  kind: 'passes' | 'codegen'
  /** Null where the trace does not name it. */
  module: string | null
}

export interface TracedStep {
  pass: string
  /** As the header of a dump has it. */
  unit: string
  /** The function that a pass last ran on, which is where a loop is. */
  lastFunction: string | null
  /** Whether it leaves machine IR. */
  isMachine: boolean
  remarks: TracedRemark[]
}

/** A dump is valid only during the call. */
export interface TraceListener {
  segment(segment: Segment, input: Dump | null): void
  step(step: TracedStep, dump: Dump | null): void
  /** A line of the tool's own, in Latin-1. */
  message(line: string): void
}

type Started = Omit<TracedStep, 'remarks'>

/** LLVM neither numbers these nor dumps after them. */
const NO_STEP =
  /^(?:[^<]*(?:PassManager|PassAdaptor)|(?:DevirtSCCRepeated|ModuleInlinerWrapper|Verifier|PrintModule)Pass$)/
const RUNNING = /^Running pass: (.+?) on (.*?)(?: \(\d+ (instruction|node)s?\))?$/
/** A unit that is more than a bare name. */
const DESCRIBED = /^(?:\[module\]$|\(|loop |Loop at depth |Parallel Loop )/
const NUMBERED = /^ Running pass (\d+) (.+?) on (.*)$/
const EXECUTING = /^\[[^\]]*\] 0x\w+ +(?:Executing Pass '(.*?)' on (\w+)[^']*'(.*)'\.\.\.$)?/
const CHATTER = /^(?:(?:Running|Invalidating) analysis: |Skipping pass: |Clearing all analysis results for: )/
const PRINTER = /^(?:Print \w+ IR|MachineFunction Printer)$/
const LOOP_MANAGER = /^PassManager<(?:llvm::)?Loop\b/
const OUTLINE_STARTS = ['\nRunning pass: ', '\n Running pass ', '\n[2']

export const MODULE = '[module]'

const utf8 = (latin1: string): string =>
  /[\x80-\xff]/.test(latin1) ? Buffer.from(latin1, 'latin1').toString() : latin1

export class TraceReader {
  private readonly log = new LogReader({
    entry: (header, dump) => this.entry(header, dump),
    broken: () => {},
    noise: (lines) =>
      lines
        .toString('latin1')
        .replace(/\r?\n$/, '')
        .split(/\r?\n/)
        .forEach((line) => this.line(line)),
  })
  private segment: Segment | null = null
  /** The segment that the next step begins, if it does. */
  private next: Segment | null = { kind: 'passes', module: null }
  /** The pass that has started last, be it a step or not. */
  private running: Started | null = null
  /** The step that waits for its dump, and the number of that dump's file. */
  private open: (Started & { number: number | null }) | null = null
  private nextNumber: number | null = null
  /** Whether a pass that is told only at its end has had its dump. */
  private wasDumped = false
  /** Among such passes: whether the last was LCSSA, and the function whose loops they run on. */
  private wasLcssa = false
  private loopsOf: string | null = null
  /** The texts of those since the last step. */
  private remarks: string[] = []
  private lastFunction: string | null = null
  /** The last function that was told with its size. */
  private lastSized: string | null = null
  private lastUnit = MODULE
  /** In code generation, the last pass on each kind of unit. Those that a printer follows are the steps. */
  private readonly executed = new Map<string, Started>()
  private hasMachineCode = false
  private inPassList = false
  /** What the last line was, if not part of the outline. */
  private lastLine: 'message' | 'remark' | null = null

  constructor(
    private readonly listener: TraceListener,
    private readonly folder: DumpFolder | null,
    /** Whether the optimiser's steps are only those that `-print-pass-numbers` tells, which heeds the filter. */
    private readonly byNumber: boolean,
  ) {}

  push(chunk: Buffer): void {
    // A line of the outline ends any dump before it, and the next header may be far off.
    const last = Math.max(...OUTLINE_STARTS.map((start) => chunk.lastIndexOf(start))) + 1
    this.log.push(chunk.subarray(0, last))
    if (last > 0) this.log.settle()
    this.log.push(chunk.subarray(last))
  }

  /** If the tool stopped short, this gives the pass that was under way, which is not passed to the listener. */
  end(stoppedShort: boolean): TracedStep | null {
    this.log.end()
    if (!stoppedShort) this.close()
    if (!stoppedShort || !this.running) return null
    this.begin()
    return { ...this.running, remarks: this.takeRemarks() }
  }

  private get inCodegen(): boolean {
    return (this.next ?? this.segment)?.kind === 'codegen'
  }

  private line(text: string): void {
    const { lastLine } = this
    this.lastLine = null
    let found: RegExpExecArray | null
    if ((found = RUNNING.exec(text))) {
      this.start(found[1], this.runningOn(utf8(found[2]), found[3] === 'instruction'))
      if (!NO_STEP.test(found[1]) && this.running) this.open = { ...this.running, number: this.nextNumber }
      this.nextNumber = null
    } else if ((found = EXECUTING.exec(text))) {
      this.inPassList = false
      if (found[1]) this.executing(found[1], found[2], utf8(found[3]))
    } else if ((found = NUMBERED.exec(text))) {
      this.start(found[2], utf8(found[3]))
      this.nextNumber = Number(found[1])
      if (this.byNumber && this.running) this.open = { ...this.running, number: this.nextNumber }
    } else if (text.startsWith('Pass Arguments: ')) {
      this.close()
      this.inPassList = true
      this.next = { kind: 'codegen', module: null }
      this.executed.clear()
      this.hasMachineCode = false
    } else if (text.startsWith('BISECT: ')) {
      // It tells of the step that comes next.
      this.close()
      this.listener.message(text)
    } else if (!this.inPassList && !CHATTER.test(text)) this.prose(text, lastLine)
  }

  private prose(text: string, lastLine: typeof this.lastLine): void {
    if (startsRemark(text)) {
      this.remarks.push(text)
      this.lastLine = 'remark'
    } else if (lastLine === 'remark' && continuesRemark(text)) {
      this.remarks.push(`${this.remarks.pop()}\n${text}`)
      this.lastLine = 'remark'
    } else if (text !== '' || lastLine === 'message') {
      this.listener.message(text)
      this.lastLine = 'message'
    }
  }

  private takeRemarks(): TracedRemark[] {
    this.lastLine = null
    return this.remarks.splice(0).flatMap((text) => parseRemark(utf8(text)) ?? [])
  }

  /** LLVM 16 names a loop by its header alone. Only the missing size tells it from a function. */
  private runningOn(unit: string, isSized: boolean): string {
    if (isSized) this.lastSized = unit
    if (isSized || this.lastSized === null || DESCRIBED.test(unit)) return unit
    this.lastFunction = this.lastSized
    return `loop %${unit} in function ${this.lastSized}`
  }

  private start(pass: string, unit: string): void {
    this.close()
    this.running = this.started(pass, unit)
  }

  private started(pass: string, unit: string): Started {
    if (!DESCRIBED.test(unit)) this.lastFunction = unit
    return { pass, unit, lastFunction: this.lastFunction, isMachine: false }
  }

  private executing(pass: string, kind: string, name: string): void {
    this.close()
    if (this.next && kind === 'Module') this.next.module = name
    const step = this.executed.get(kind)
    if (PRINTER.test(pass)) {
      this.executed.delete(kind)
      const isMachine = pass.startsWith('Machine') || (kind === 'Module' && this.hasMachineCode)
      this.hasMachineCode ||= isMachine
      if (step) this.open = { ...step, isMachine, number: null }
      return
    }
    const units: Record<string, string | undefined> = {
      Function: name,
      Loop: `loop %${name || '<unnamed loop>'} in function ${this.lastFunction}`,
      // It does not say which functions of the call graph.
      Call: '()',
    }
    this.running = this.started(pass, units[kind] ?? MODULE)
    if (!/Pass Manager$/.test(pass)) this.executed.set(kind, this.running)
  }

  private entry({ event, pass, unit }: Header, dump: Dump | null): void {
    if (event === 'start') {
      this.segment = { kind: 'passes', module: dump?.kind === 'module' ? dump.id : null }
      this.next = null
      return this.listener.segment(this.segment, dump)
    }
    const hasDump = event === 'after' || (event === 'invalidated' && unit !== null)
    if (this.open) return hasDump ? this.close(dump) : undefined
    if (event === 'manager') return this.managerEnded(pass, unit)
    if (this.inCodegen || NO_STEP.test(pass)) return

    // rustc tells a pass at its end, after any dump.
    if (!this.wasDumped) this.emit(this.started(pass, this.endedOn(unit ?? this.lastUnit)), dump)
    this.wasDumped = hasDump
    this.running = null
    this.wasLcssa = pass === 'LCSSAPass'
  }

  /** A function's loop passes follow a manager that ends with LCSSA, and last until one that is not of loops ends. */
  private managerEnded(pass: string, unit: string | null): void {
    if (!LOOP_MANAGER.test(pass)) this.loopsOf = this.wasLcssa && pass.startsWith('PassManager') ? unit : null
    this.wasLcssa = false
  }

  /** Here LLVM 16 to 18 tell no sizes either, so only its place among the managers shows that a name is a loop's. */
  private endedOn(unit: string): string {
    return this.loopsOf === null || DESCRIBED.test(unit) ? unit : `loop %${unit} in function ${this.loopsOf}`
  }

  private close(dump: Dump | null = null): void {
    const { open } = this
    if (!open) return
    this.open = this.running = null
    this.emit(open, open.number !== null && this.folder ? this.folder.take(open.number, open.pass) : dump)
  }

  private emit({ pass, unit, lastFunction, isMachine }: Started, dump: Dump | null): void {
    this.begin()
    const remarks = this.takeRemarks()
    this.lastUnit = unit
    this.listener.step({ pass, unit, lastFunction, isMachine, remarks }, dump)
  }

  private begin(): void {
    if (!this.next) return
    this.segment = this.next
    this.next = null
    this.listener.segment(this.segment, null)
  }
}
