import type { EngineApi } from '../../../shared/api'
import type { Inquiry, verdictCalls, VerdictMark } from '../../../shared/api/verdicts'
import type { CulpritRequest, CulpritResult } from '../../../shared/model/culprit'
import { plain } from '../check/check'
import { StepChecker, type StepCheckOptions } from '../check/steps'
import { accuseStep, findCulprit } from '../culprit/culprit'
import type { Document } from '../document'
import type { RecordedCommand } from '../record/recorded-command'
import { reduceFault } from '../reduce/reduce'
import type { LiveRun } from '../run/live-run'
import type { Timeline } from '../timeline'
import type { Task } from '../work'
import { Errands, type ErrandHost } from './errands'
import { startSides, type Accusation } from './sides'

interface VerdictHost extends ErrandHost {
  document(): Document
  command(): RecordedCommand | null
  /** They take the place of the window's runs. */
  showRuns(lives: LiveRun[]): void
}

const NO_INQUIRY: Inquiry = { culprit: null, partings: [], reduction: null }
/** A step that is asked for by itself gets more than one among many. */
const THOROUGH = { seconds: 10, inputs: 1000 }

/** The checks, the search for a culprit and the reduction of one window. */
export class VerdictQueries {
  private readonly errands: Errands
  private inquiry = NO_INQUIRY

  constructor(private readonly host: VerdictHost) {
    this.errands = new Errands(host)
  }

  readonly calls = {
    verdictMarks: ({ function: name }) => this.marks(name),
    verdictOn: ({ step, function: name }) => this.host.document().recording.verdicts.get(step, name),
    inquiry: () => this.inquiry,

    checkStep: ({ step, function: name }) =>
      this.errands.run('step', (task) => this.check(task, name, () => [step], THOROUGH)),
    checkSteps: ({ function: name }) =>
      this.errands.run('steps', (task) => {
        const settled = new Set(this.marks(name).flatMap(({ step, verdict }) => (verdict === 'unknown' ? [] : step)))
        return this.check(task, name, (checker) => checker.changingSteps(name).filter((step) => !settled.has(step)))
      }),
    findCulprit: (search) => this.findCulprit(search),
    accuseStep: ({ step, function: name }) =>
      this.search((task) => {
        const counterexample = this.host.document().recording.verdicts.get(step, name)?.counterexample
        if (!counterexample) throw new Error(`Step ${step} has not been refuted.`)
        return accuseStep(this.timeline, step, counterexample, task)
      }),
    openSides: () =>
      this.errands.run(
        'search',
        (task) => startSides(this.timeline, this.accusation, task),
        (lives) => {
          const { divergence } = this.accusation
          const moments = divergence ? [divergence.before, divergence.after] : []
          const partings = moments.map((moment, side) => lives[side].locate(moment.function, moment.text))
          this.inquiry = { ...this.inquiry, partings }
          this.host.showRuns(lives)
        },
      ),
    reduce: (fault) =>
      this.errands.run(
        'search',
        (task) => reduceFault(this.timeline, fault === 'crash' ? {} : this.accusation, task),
        (reduction) => (this.inquiry = { ...(fault === 'crash' ? NO_INQUIRY : this.inquiry), reduction }),
      ),

    errandProgress: (name) => this.errands.progress(name),
    cancelErrand: (name) => this.errands.cancel(name),
  } satisfies Pick<EngineApi, keyof typeof verdictCalls>

  /** The page cannot name a test, since the user must agree to it. */
  findCulprit(request: CulpritRequest): Promise<boolean> {
    return this.search((task) => findCulprit(this.timeline, request, task))
  }

  /** Call it when steps were discarded. */
  reset(): void {
    this.errands.dropAll()
    this.inquiry = NO_INQUIRY
  }

  /** A search by test moves the user's files, so the engine must not end before this has settled. */
  get ended(): Promise<unknown> {
    return this.errands.ended
  }

  private get timeline(): Timeline {
    return { history: this.host.document().history, recorded: this.host.command() }
  }

  private get accusation(): Accusation {
    const { culprit } = this.inquiry
    if (culprit?.verdict !== 'found') throw new Error('No step has been found to be wrong.')
    return culprit as Accusation
  }

  /** The step that it finds is marked in the timeline, as a check would mark it. */
  private search(find: (task: Task) => Promise<CulpritResult>): Promise<boolean> {
    return this.errands.run('search', find, (culprit) => {
      this.inquiry = { ...NO_INQUIRY, culprit }
      const { step, reason, counterexample } = culprit
      const { verdicts } = this.host.document().recording
      if (step === null || !counterexample || verdicts.get(step)?.counterexample) return
      verdicts.put({ ...plain('refuted', reason), step, function: null, counterexample })
    })
  }

  private async check(
    task: Task,
    name: string | null,
    choose: (checker: StepChecker) => number[],
    options?: StepCheckOptions,
  ): Promise<void> {
    const { history, recording } = this.host.document()
    const checker = new StepChecker(history, this.host.command(), task)
    for await (const verdict of checker.checkEach(choose(checker), name, options)) {
      task.signal.throwIfAborted()
      recording.verdicts.put(verdict)
    }
  }

  /** A verdict for one function says nothing of the whole step, unless it refutes it. */
  private marks(name: string | null): VerdictMark[] {
    const { history, recording } = this.host.document()
    const listed = name === null ? null : new Set(history.timeline(name).map(({ step }) => step))
    const marks = new Map<number, VerdictMark>()
    for (const { step, function: own, verdict } of recording.verdicts.outline()) {
      const applies = own === null || own === name || (name === null && verdict === 'refuted')
      if (applies && listed?.has(step) !== false) marks.set(step, { step, verdict })
    }
    return [...marks.values()]
  }
}
