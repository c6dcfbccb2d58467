/** The whole module after any step of a timeline, from the recording or from its command. */
import { zstdDecompressSync } from 'node:zlib'
import { Cache } from '../../../shared/cache'
import { messageOf } from '../../../shared/message-of'
import type { Module } from '../../ir/module'
import { compress } from '../../store/compression'
import type { Reader } from '../../store/reader'
import { parseModule } from '../../text/parser/module'
import { Untrusted } from '../errors'
import { moduleText } from '../history/module-text'
import type { RecordedCommand } from '../record/recorded-command'
import { drive, finish, type Task, type Work } from '../work'

/** How much text one run of the command is asked for. It is held compressed. */
const BYTES_PER_RUN = 2 ** 29
/** Their numbers must fit one word of a command. */
export const STEPS_PER_RUN = 4000

export class StepModules {
  /** Why the command cannot be run again, as a sentence; null if it can, or has not been tried. */
  refusal: string | null = null
  /** Null where the tool printed no module. */
  private fetched = new Map<number, { data: Buffer; length: number } | null>()
  /** What one step leaves is what the next is given. */
  private readonly parsed = new Cache<number, { module: Module | null }>(3)

  constructor(
    private readonly read: Reader,
    private readonly command: RecordedCommand | null,
    private readonly task: Task,
  ) {}

  /** Whether one of them is missing, and the command may yet print it. */
  needsRun(steps: readonly number[]): boolean {
    return !!this.command && !this.refusal && steps.some((id) => !this.read.isWhole(id) && !this.fetched.has(id))
  }

  /** Makes sure of the first two steps and, if that takes a run of the command, of as many more as fit. */
  async prepare(steps: readonly number[]): Promise<void> {
    const { read, command } = this
    if (!command || !this.needsRun(steps.slice(0, 2))) return
    const size = read.source(read.moduleOf(steps[0])).length
    const room = Math.min(Math.max(Math.floor(BYTES_PER_RUN / size), 2), STEPS_PER_RUN)
    // Code generation has no numbers, so one of its steps makes the tool print the module after every step.
    const hasNumber = (id: number): boolean => read.step(id)?.number !== null
    const missing = [...new Set(steps.slice(0, 2 * room))].filter((id) => !read.isWhole(id)).slice(0, room)
    const isNumbered = steps.slice(0, 2).every((id) => read.isWhole(id) || hasNumber(id))
    try {
      await this.fetch(command, isNumbered ? missing.filter(hasNumber) : missing)
    } catch (error) {
      this.task.signal.throwIfAborted()
      this.refusal =
        error instanceof Untrusted
          ? 'The command that would print them was recorded elsewhere, and is not trusted.'
          : `The command cannot print them: ${messageOf(error)}.`
    }
  }

  /** Null unless the recording has it, or `prepare` has got it. */
  text(step: number): Buffer | null {
    return finish(this.reading(step))
  }

  /** It must not be edited. */
  module(step: number): Module | null {
    return finish(this.parsing(step))
  }

  /** As `module`, but it lets other work in. */
  load(step: number): Promise<Module | null> {
    return drive(this.parsing(step), { signal: this.task.signal })
  }

  private *reading(step: number): Work<Buffer | null> {
    if (this.read.isWhole(step)) return yield* moduleText(this.read, step)
    const packed = this.fetched.get(step)
    return !packed ? null : packed.data.length === packed.length ? packed.data : zstdDecompressSync(packed.data)
  }

  private *parsing(step: number): Work<Module | null> {
    const { read } = this
    if (!read.isWhole(step) && !this.fetched.get(step)) return null
    const changed = read.isWhole(step) ? read.lastChangeOfAny(step) : step
    const earliest = read.isWhole(changed) ? changed : step
    const slot = this.parsed.get(earliest, () => ({ module: null }))
    const text = slot.module ? null : yield* this.reading(earliest)
    return (slot.module ??= text && parseModule(text, { lazy: true }).module)
  }

  private async fetch(command: RecordedCommand, steps: readonly number[]): Promise<void> {
    const fetched: StepModules['fetched'] = new Map(steps.map((id) => [id, null]))
    await command.fetchModules(steps, this.task, (id, text) =>
      fetched.set(id, { data: compress(text), length: text.length }),
    )
    this.fetched = fetched
  }
}
