/** Makes a recording's steps from the first trace of its command. Later traces only add to those steps. */
import { counted } from '../../../shared/display/format'
import type { Dump } from '../../llvm/log/dump'
import { withoutAddresses } from '../../llvm/log/function-text'
import { unitOf } from '../../llvm/log/unit'
import type { Followed } from '../../llvm/trace/follow'
import { MODULE, type TracedStep } from '../../llvm/trace/reader'
import { PipelineWriter } from '../import/pipeline-writer'
import { everySoOften, type Task } from '../work'
import type { Sink } from './compilation'
import { markKnown, textOf, unitOfStep, writeDump, writeRemarks, writeRestart } from './dumps'
import type { StoredSegment } from './origin'
import type { RecordedCommand } from './recorded-command'

const UNKNOWN_PASS: TracedStep = {
  pass: '(unknown pass)',
  unit: MODULE,
  lastFunction: null,
  isMachine: false,
  remarks: [],
}

export class FirstTrace {
  /** The size of all modules, as text. */
  inputBytes = 0
  /** The functions that the tool was working on when it crashed. */
  crashedIn: string[] = []
  private readonly writer: PipelineWriter
  private readonly modules = new Set<string>()
  /** Null in a module that the compiler makes for itself, which has no input. */
  private segment: StoredSegment | null = null
  private readonly lines: string[] = []
  /** How many of them came before the end of the last step. */
  private linesBefore = 0

  constructor(
    private readonly recorded: RecordedCommand,
    private readonly task: Pick<Task, 'onProgress'> & { onStart?(recorded: RecordedCommand): void },
  ) {
    this.writer = new PipelineWriter(recorded.recording.write)
  }

  get hasStarted(): boolean {
    return this.modules.size > 0
  }

  /** For a job with that input. */
  sinkFor(input: Buffer | null): Sink {
    return {
      segment: (key, module, start) => this.startSegment(key, module, start, input),
      step: (step, dump) => this.addStep(step, dump),
      message: (line) => {
        this.lines.push(line)
      },
    }
  }

  endJob({ crash }: Followed): void {
    // With no outline, the pass that crashed may be one that was never told of.
    if (!crash || !this.hasStarted || this.recorded.origin.onlyStepsOf) return
    const step = crash.step ?? UNKNOWN_PASS
    const unit = unitOfStep(step)
    const id = this.writer.addStep({ pass: step.pass, unit })
    writeRemarks(this.writer, id, step)
    this.writer.fail(id, joined(this.lines.slice(this.linesBefore)) || 'The tool was ended by a signal.')
    this.crashedIn = unit.functions
  }

  /** What the tool wrote to standard error of its own accord. */
  messages(): Buffer {
    return Buffer.from(this.lines.map((line) => `${line}\n`).join(''), 'latin1')
  }

  /** `status` is null if the command was cancelled. */
  finish(status: number | null): void {
    const { recording, origin } = this.recorded
    this.writer.finish()
    if (origin.fetched) markKnown(recording, origin.fetched, null)
    if (status === null) this.writer.notice('The command was cancelled, so its last steps are missing.')
    else if (status !== 0) this.writer.notice(`The command failed with exit status ${status}.`)
    else if (origin.outcome === 'failed') this.writer.notice(`The command failed when traced: ${this.lines[0] ?? ''}`)
    this.recorded.save()
  }

  private startSegment(key: string, module: string, start: Dump | null, given: Buffer | null): void {
    const { writer } = this
    const { origin } = this.recorded
    const isNew = !this.modules.has(module)
    const input = given ?? (start && Buffer.from(withoutAddresses(textOf(start).toString('latin1')), 'latin1'))
    this.segment = null
    if (isNew && !input) return
    writer.startRun({ module, tool: origin.tool.title, outline: origin.fetched !== null })
    if (isNew && input) {
      writer.input(input)
      this.inputBytes += input.length
      this.modules.add(module)
      if (this.modules.size === 1) this.task.onStart?.(this.recorded)
    } else if (start) {
      const id = writer.addStep({ pass: '(next pipeline)', unit: unitOf(MODULE, null) })
      writeRestart(writer, id, start, origin.fetched)
    }
    origin.segments.push((this.segment = { key, first: writer.lastStep + 1, count: 0, restarts: !isNew && !!start }))
  }

  private addStep(step: TracedStep, dump: Dump | null): void {
    const { writer, segment } = this
    if (!segment) return
    const { fetched } = this.recorded.origin
    const number = segment.key.startsWith('passes') ? segment.count + 1 : null
    const id = writer.addStep({ pass: step.pass, unit: unitOfStep(step, fetched ? null : dump), number })
    segment.count++
    writeDump(writer, id, step, dump, fetched)
    writeRemarks(writer, id, step)
    this.linesBefore = this.lines.length
    this.showProgress()
  }

  private readonly showProgress = everySoOften(() => {
    const { recording, origin } = this.recorded
    this.writer.flush()
    if (origin.fetched) markKnown(recording, origin.fetched, this.writer.lastStep)
    // How many steps there will be is not known, so the bar nears its end without reaching it.
    const done = this.writer.lastStep
    this.task.onProgress({ label: `Recording: ${counted(done, 'step')}`, done, total: done + this.inputBytes / 200 })
  })
}

const joined = (lines: string[]): string => Buffer.from(lines.join('\n'), 'latin1').toString().trimEnd()
