import { counted } from '../../../shared/display/format'
import { ChosenPasses } from '../../llvm/log/chosen-passes'
import type { Dump, Header, LogListener } from '../../llvm/log/dump'
import { unitOf, type Unit } from '../../llvm/log/unit'
import type { PipelineWriter, ToolRun } from './pipeline-writer'

const INTERLEAVED =
  'its dumps are garbled beyond repair, as when several jobs write at once. Make it again with one job (make -j1, or ' +
  'for rustc -Ccodegen-units=1), or with -ir-dump-directory=FOLDER. Use plain -print-changed rather than =diff, and ' +
  'add nothing to the start of each line'
const NO_DUMPS =
  'make it with -print-changed or -print-after-all (after -mllvm for clang, in -Cllvm-args= for rustc), ' +
  'and keep standard error (2> FILE)'
const CHOSEN =
  'The log seems to hold only chosen passes, so a difference between two dumps may be the work of others. ' +
  'Give each pass to both -print-before and -print-after to see what it did.'

/** One dump may have been cut by a crash. This many were not. */
const MANY_BROKEN = 3
const KEPT_NOISE = 2000
/** A loop that is this like one of a function's is taken to be in it. */
const SURELY = 1.1

/** Turns the entries of a log into steps. */
export class Pairing implements LogListener {
  /** A step whose dump before has come, and whose dump after may. */
  private started: { pass: string; step: number } | null = null
  private unit: Unit | null = null
  /** The function that was last worked on. */
  private function: string | null = null
  /** Whether the log is of `-print-changed`, so that any dump after a pass is a change. */
  private tellsChanges = false
  /** Whether a step has been seen to change nothing, so that the log does not leave those out. */
  private isComplete = false
  private readonly chosen = new ChosenPasses()
  private isBetweenModules = true
  private dumps = 0
  private brokenDumps = 0
  /** The end of what came after the last dump. */
  private lastNoise = ''
  readonly notices: string[] = []

  constructor(
    private readonly writer: PipelineWriter,
    private readonly run: Omit<ToolRun, 'module'>,
  ) {}

  entry(header: Header, dump: Dump | null): void {
    const { writer } = this
    const { event, pass, number } = header
    this.tellsChanges ||= event === 'start' || event === 'unchanged'
    this.isComplete ||= event === 'unchanged' || event === 'before'
    this.lastNoise = ''
    if (event === 'manager') return
    if (event === 'start' || event === 'before' || this.started?.pass !== pass) this.endStarted()
    this.enterModule(dump, event === 'start')
    if (dump) this.dumps++
    const shown = dump && this.relevant(dump, pass)
    if (event === 'start') return void (shown && writer.before(shown))

    const unit = (this.unit = this.started && this.unit ? this.unit : this.unitOf(header, dump))
    if (unit.functions.length === 1) this.function = unit.functions[0]
    this.chosen.note(header, unit)
    if (event === 'before' && shown) writer.before(shown, unit)
    const step = this.started?.step ?? writer.addStep({ pass, unit, number })
    this.started = event === 'before' ? { pass, step } : null
    if (event !== 'before') writer.after(step, shown, this.verdictOf(header))
    if (writer.garbled > 0) this.checkBroken()
  }

  broken(header: Header, line: string, atEnd: boolean): void {
    if (!atEnd) this.brokenDumps++
    this.checkBroken()
    const cause = atEnd ? 'The log is cut off' : 'A dump is cut short or garbled'
    this.notices.push(`${cause} under “${line}”. That dump is left out.`)
    // Its step did run.
    if (header.event === 'after' && this.writer.lastStep >= 0) this.entry({ ...header, event: 'filtered' }, null)
  }

  noise(lines: Buffer): void {
    this.lastNoise = (this.lastNoise + lines.toString('utf8', Math.max(0, lines.length - KEPT_NOISE))).slice(
      -KEPT_NOISE,
    )
  }

  /** What follows is of another module, whether or not a dump names it. */
  endModule(): void {
    this.endStarted()
    this.isBetweenModules = true
  }

  /** Throws if the log held no dump. */
  finish(): void {
    this.endStarted()
    if (this.dumps === 0) throw new Error(this.whyEmpty())
    const { garbled } = this.writer
    if (garbled > 0) this.notices.push(`Other text is mixed into ${counted(garbled, 'dump')}, which is left out.`)
    const hidesPasses = this.chosen.mayHideOthers && !this.tellsChanges
    if (hidesPasses) this.notices.push(CHOSEN)
    for (const notice of this.notices) this.writer.notice(notice)
    this.writer.finish()
    if (hidesPasses) this.writer.doubtChanges()
  }

  private whyEmpty(): string {
    if (this.notices.length > 0) return `it holds no whole dump. ${this.notices[0]}`
    const said = this.lastNoise.trim().split('\n').slice(-10).join('\n')
    return `it holds no dumps of IR; ${NO_DUMPS}${said && `. It ends with:\n${said}`}`
  }

  private checkBroken(): void {
    if (this.brokenDumps + this.writer.garbled >= MANY_BROKEN) throw new Error(INTERLEAVED)
  }

  /** Code generation, whose passes have long names, also prints what no longer or does not yet stand for a function. */
  private relevant(dump: Dump, pass: string): Dump | null {
    if (dump.kind === 'machine') return dump.pieces[0].text.includes('bb.') ? dump : null
    if (dump.kind !== 'module' || !/^[^<]* /.test(pass)) return dump
    const { definitions } = this.writer.module
    const pieces = dump.pieces.filter(({ name, defined }) => !defined || definitions.get(name)?.form !== 'machine')
    return pieces.length === dump.pieces.length ? dump : { kind: 'functions', pieces }
  }

  private verdictOf({ event }: Header): boolean | null {
    if (event === 'unchanged') return false
    return event === 'invalidated' || (event === 'after' && this.tellsChanges) ? true : null
  }

  private endStarted(): void {
    if (this.started) this.writer.after(this.started.step, null)
    this.started = null
  }

  /** Only a whole dump names its module. */
  private enterModule(dump: Dump | null, isStart: boolean): void {
    const { writer } = this
    const name = dump?.kind === 'module' ? dump.id : null
    if (!this.isBetweenModules && !isStart) {
      if (name === null || name === writer.module.name) return
      if (writer.module.name === '') return writer.nameModule(name)
    }
    this.endStarted()
    writer.startRun({ ...this.run, module: name ?? '' })
    this.function = null
    this.isBetweenModules = false
  }

  private unitOf({ event, pass, unit: written }: Header, dump: Dump | null): Unit {
    const { module } = this.writer
    let unit = unitOf(written, dump)
    if (event === 'invalidated' && written === null) {
      const isLoop = this.unit?.scope === 'loop' || /loop/i.test(pass)
      const label = this.unit?.scope === 'loop' ? this.unit.label : null
      unit = isLoop ? { scope: 'loop', functions: [], label } : { scope: 'component', functions: [], label: null }
    } else if (unit.scope === 'function' && dump?.kind !== 'functions' && unit.functions.length === 1) {
      const known = module.definitions.get(unit.functions[0])
      const isDumped = dump?.kind === 'module' && dump.pieces.some((piece) => piece.name === written)
      // LLVM 16 names a loop by its header alone.
      const isLoop =
        written === '<unnamed loop>' ||
        (!known && !isDumped && module.lastWhole !== null && this.function !== null && /loop|licm|indvar/i.test(pass))
      if (isLoop) unit = { scope: 'loop', functions: [], label: `%${written}` }
      else if (known?.form === 'machine' && !dump) unit.scope = 'machine'
    }
    if (unit.scope !== 'loop' || unit.functions.length > 0) return unit
    const owner = dump?.kind === 'loop' ? this.ownerOf(dump.text) : this.function
    return { ...unit, functions: owner === null ? [] : [owner] }
  }

  /** A loop that is not named with its function is in the last one, unless the log leaves out steps. */
  private ownerOf(loop: string): string | null {
    const { definitions } = this.writer.module
    const follows = this.unit?.scope === 'loop' || this.unit?.scope === 'function'
    if (this.isComplete && follows && this.function !== null) return this.function
    const likeness = (name: string): number => {
      const part = definitions.get(name)
      return part?.isIr ? part.loops.likeness(loop) : 0
    }
    let [best, most] = [this.function, this.function === null ? 0 : likeness(this.function)]
    if (most >= SURELY) return best
    for (const name of definitions.keys()) {
      const other = likeness(name)
      if (other > most + 0.25) [best, most] = [name, other - 0.25]
    }
    return best
  }
}
