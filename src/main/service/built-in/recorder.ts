import { basename } from 'node:path'
import { version } from '../../../../package.json'
import { layoutOf } from '../../ir/data-layout'
import type { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import type { Value } from '../../ir/value'
import type { StepResult } from '../../passes/driver'
import type { Pass } from '../../passes/pass'
import type { Recording } from '../../store/recording'
import { OUTSIDE_FUNCTIONS, Section } from '../../store/rows'
import { FIRST } from '../../store/schema'
import type { Writer } from '../../store/writer'
import type { Diagnostic } from '../../text/diagnostics'
import { parseModule } from '../../text/parser/module'
import { partsOf, printPart, type Part } from '../../text/printer/module'
import { Printer } from '../../text/printer/printer'
import { Identity } from '../history/identity'
import { moduleText } from '../history/module-text'
import type { IrFile } from '../ir-file'
import { decode, toProblems } from '../problems'
import type { Progress, Work } from '../work'
import { firstFunction } from './first-function'
import { StepLog } from './journal'
import { LinePrinter } from './line-printer'
import { Additions, keyOf, sectionKey, SECTIONS, type PartKey } from './parts'

const SOURCE_PIECE = 2 << 20

export function planStages(write: Writer, first: number, passes: readonly Pass[], overrideOptnone: boolean): void {
  passes.forEach(({ name, rules }, index) => write.planStage(first + index, name, overrideOptnone, rules))
}

/** Writes a module to a recording, and then each step that the passes take on it. */
export class Recorder {
  /** The step that the module is at. */
  step = 0
  /** The stage that the next step belongs to. */
  private stage = 0
  private readonly parts = new Map<PartKey, number>()
  private readonly identities = new Map<Global, Identity>()
  /** The definitions whose input is still to be written, by part. */
  private readonly unwritten = new Map<number, Global>()
  private nextPosition = 0
  private additions: Additions
  private printer: Printer
  private linePrinter: LinePrinter

  private constructor(
    private readonly write: Writer,
    readonly module: Module,
  ) {
    this.additions = new Additions(module)
    this.printer = new Printer(module)
    this.linePrinter = new LinePrinter(module)
  }

  /** Lists the functions in a new recording, and no more. */
  static start(write: Writer, file: IrFile): Recorder {
    const { module } = file
    const recorder = new Recorder(write, module)
    write.start(basename(file.input.name), `irscope ${version}`)
    recorder.describe(file)
    for (const global of module.globals) {
      if (global.hasBody) recorder.unwritten.set(recorder.idOf({ kind: 'function', global }), global)
      else if (global.kind === 'function') recorder.idOf({ kind: 'function', global })
    }
    return recorder
  }

  /** Reads the module back as the first `stages` stages left it, with its lasting ids. */
  static *restore({ read, write }: Recording, stages: number): Work<Recorder> {
    const step = read.stages()[stages - 1]?.lastStep ?? 0
    const parsed = parseModule(yield* moduleText(read, step), { lazy: true })
    const error = (yield* decode(parsed)).find(({ severity }) => severity === 'error')
    if (error) throw new Error(`the module at step ${step} cannot be read back: ${error.message}`)
    const recorder = new Recorder(write, parsed.module)
    recorder.step = step
    recorder.stage = stages
    const functions = parsed.module.globals.filter(({ kind }) => kind === 'function').values()
    const parts = read.parts(step)
    for (const [done, { id, section, position }] of parts.entries()) {
      const global = section === Section.Function ? functions.next().value : undefined
      recorder.parts.set(global ?? sectionKey(section, position), id)
      if (!global) continue
      recorder.nextPosition = position + 1
      const state = read.functionState(id, step)
      if (state?.ids) recorder.identities.set(global, Identity.restore(global.body, state.ids))
      yield { label: 'Reading the recording', done, total: parts.length }
    }
    return recorder
  }

  /** Writes step 0 of one function ahead of the rest. */
  recordInputOf(part: number): void {
    const global = this.unwritten.get(part)
    if (global) this.writePart({ kind: 'function', global })
  }

  /** Writes step 0, once the module is decoded. */
  *recordInput(file: IrFile, diagnostics: readonly Diagnostic[]): Work {
    const label = 'Recording the input'
    for (const problem of toProblems(file.parsed, diagnostics)) this.write.addProblem(problem)
    this.describe(file)
    const parts = partsOf(this.module)
    const { bytes } = file.input
    const total = parts.length + Math.ceil(bytes.length / SOURCE_PIECE)
    let done = 0
    for (const part of parts) {
      if (part.kind === 'function' && part.global.hasBody) this.recordInputOf(this.idOf(part))
      else this.writePart(part)
      yield { label, done: done++, total }
    }
    for (let start = 0; start < bytes.length; start += SOURCE_PIECE) {
      this.write.addSource(start, bytes.subarray(start, start + SOURCE_PIECE))
      yield { label, done: done++, total }
    }
    this.additions = new Additions(this.module)
  }

  openJournal(): StepLog {
    return new StepLog(this.linePrinter, (global) => this.identityOf(global))
  }

  /** The step's own row comes last, so that a reader never meets half of it. */
  *record(result: StepResult<StepLog>, progress: Progress): Work {
    const { pass, changedFunctions, changedModule, journal, skipped, failure } = result
    const id = ++this.step
    const unit = result.unit && this.idOf({ kind: 'function', global: result.unit })
    if (changedModule || changedFunctions.some((global) => global.addressTaken.length > 0)) {
      // A printer remembers how blocks of other functions are numbered.
      this.printer = new Printer(this.module)
      this.linePrinter = new LinePrinter(this.module)
    }
    if (journal && failure === null) {
      this.write.addRewrites(id, OUTSIDE_FUNCTIONS, journal.outside)
      for (const global of changedFunctions) {
        this.write.addRewrites(
          id,
          this.idOf({ kind: 'function', global }),
          journal.functions.get(global)?.finish() ?? [],
        )
      }
    }
    const touched = this.additions.take(changedFunctions)
    const parts = changedModule ? partsOf(this.module) : touched
    if (changedModule) this.removeAllBut(parts)
    for (const part of parts) {
      this.writePart(part)
      if (changedModule) yield progress
    }
    this.write.addStep({ id, pass: pass.name, stage: this.stage, unit, changedModule, skipped, failure })
  }

  finishStage(): void {
    this.write.finishStage(this.stage++, this.step)
  }

  /** 0 where no local has that lasting id. */
  localOf(global: Global, id: number): Value {
    return this.identityOf(global).localOf(global.body, id)
  }

  private identityOf(global: Global): Identity {
    return this.identities.get(global) ?? Identity.OWN
  }

  private describe({ module, input }: IrFile): void {
    const first = firstFunction(module, input.bytes)
    const { assumption } = layoutOf(module)
    const notices = assumption ? [...input.notices, assumption] : input.notices
    const name = basename(input.name)
    this.write.setModule(FIRST, {
      name,
      damaged: module.damaged,
      firstFunction: first && module.nameOf(first),
      notices,
    })
  }

  private writePart(part: Part): void {
    const id = this.idOf(part)
    this.unwritten.delete(id)
    printPart(this.printer, part)
    const text = this.printer.takeBytes()
    const body = part.kind === 'function' && part.global.hasBody ? part.global.body : null
    const code = body ? { size: body.size(), ids: this.identityOf(body.global).ids(body) } : undefined
    this.write.setState(id, this.step, { text, code })
  }

  private removeAllBut(parts: readonly Part[]): void {
    const kept = new Set(parts.map(keyOf))
    for (const [key, id] of this.parts) {
      if (kept.has(key)) continue
      this.write.setState(id, this.step, null)
      this.parts.delete(key)
    }
  }

  /** Adds the part if it is new. */
  private idOf(part: Part): number {
    let id = this.parts.get(keyOf(part))
    if (id !== undefined) return id
    const global = part.kind === 'function' ? part.global : null
    id = this.write.addPart({
      section: SECTIONS[part.kind],
      name: global ? this.module.nameOf(global) : '',
      position: global ? this.nextPosition++ : part.kind === 'metadata' ? part.chunk : 0,
      defined: global?.hasBody ?? false,
    })
    this.parts.set(keyOf(part), id)
    return id
  }
}
