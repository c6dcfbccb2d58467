import type { Position, Target } from '../../../shared/api'
import { counted } from '../../../shared/display/format'
import type { Pass } from '../../passes/pass'
import { findPasses, PASSES } from '../../passes/table'
import type { Recording } from '../../store/recording'
import { replaceIn } from '../editing'
import type { History } from '../history/history'
import { optimize } from '../optimize'
import { finish, type Work } from '../work'
import { planStages, Recorder } from './recorder'

interface StagedDocument {
  history: History
  /** Records the rest of the input. */
  load(): Work
  /** Steps were discarded. */
  forget(): void
}

/** Runs the built-in passes of an open document, from any stage on. */
export class Stages {
  /** The input's module, until passes take it. Any later run reads its module back, so that none is held in vain. */
  untouched: Recorder | null = null

  constructor(
    private readonly recording: Recording,
    private readonly document: StagedDocument,
  ) {}

  /** Why they cannot run here, if they cannot. */
  refusal(): string | null {
    const { read } = this.recording
    if (read.holdsDumps()) return 'These are the steps of a real compiler, so the built-in passes do not run here.'
    if (read.module().damaged) return 'Some of the file could not be read, so it is shown but not optimised.'
    const errors = read.errorCount()
    return errors > 0 ? `The module has ${counted(errors, 'error')}, so it is shown but not optimised.` : null
  }

  /** Replaces the stages from `keep` on with `passes`, and gives the work that runs them. */
  plan(keep: number, passes: readonly Pass[], overrideOptnone: boolean): Work {
    const kept = this.recording.read.stages().slice(0, keep)
    const finished = kept.filter((stage) => stage.lastStep !== null)
    const planned = [...findPasses(kept.slice(finished.length).map((stage) => stage.pass)), ...passes]
    this.truncate(finished.length)
    planStages(this.recording.write, finished.length, planned, overrideOptnone)
    return this.run(finished.length, planned, overrideOptnone)
  }

  /**
   * Tries a replacement on the module as the stage of `at` left it. Nothing changes until the function that it gives is
   * called, which makes that the next step, and gives the work that runs the later stages again.
   */
  *whatIf(at: Position, target: Target, replacement: string): Work<() => { step: number; rerun: Work }> {
    yield* this.document.load()
    const { read, write } = this.recording
    const refusal = this.refusal()
    if (refusal) throw new Error(refusal)
    if (at.rewrite !== null && /^\s*%\d+\s*$/.test(replacement)) {
      throw new Error(
        'Values are numbered afresh at each rewrite. Step out of the rewrites, and name the value as it is there.',
      )
    }
    const keep = (read.step(this.document.history.clamp(at).step)?.stage ?? -1) + 1
    const unfinished = read
      .stages()
      .slice(0, keep)
      .find((stage) => stage.lastStep === null)
    if (unfinished) throw new Error(`${unfinished.pass} has not run to its end. Let it finish, and try again.`)

    const recorder = yield* Recorder.restore(this.recording, keep)
    const home = recorder.module.findGlobal(at.function)
    const old = typeof target === 'string' ? target : home && recorder.localOf(home, target)
    if (!old) throw new Error('That value no longer exists at the end of this step.')
    const step = replaceIn(recorder.module, home, old, replacement, () => recorder.openJournal())
    if (step.changedFunctions.length === 0 && !step.changedModule)
      throw new Error('Nothing would change: there is no use to replace.')

    return () => {
      const later = read.stages().slice(keep)
      const passes = later.flatMap((stage) => PASSES.filter((pass) => pass.name === stage.pass))
      const overrideOptnone = read.stages().at(-1)?.overrideOptnone ?? false
      this.truncate(keep)
      planStages(write, keep, [step.pass, ...passes], overrideOptnone)
      finish(recorder.record(step, { label: step.pass.name, done: 0, total: 1 }))
      recorder.finishStage()
      return { step: recorder.step, rerun: this.run(keep + 1, passes, overrideOptnone, recorder) }
    }
  }

  private *run(firstStage: number, passes: readonly Pass[], overrideOptnone: boolean, recorder?: Recorder): Work {
    yield* this.document.load()
    if (this.refusal()) return this.truncate(0)
    if (passes.length === 0) return
    recorder ??= (firstStage === 0 && this.untouched) || (yield* Recorder.restore(this.recording, firstStage))
    this.untouched = null
    yield* optimize(recorder.module, passes, { overrideOptnone, recorder })
  }

  private truncate(stages: number): void {
    const lastStep = this.recording.read.stages()[stages - 1]?.lastStep ?? 0
    this.recording.write.truncate(stages, lastStep)
    this.document.forget()
  }
}
