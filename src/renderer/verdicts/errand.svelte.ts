import type { ErrandName } from '../../shared/api/verdicts'
import type { Status } from '../../shared/model/timeline'

const POLL_MS = 250

/** Work of the engine's that goes on while the window is used. */
export class Errand {
  /** Null while it is not under way. */
  progress = $state.raw<Status['job']>(null)
  /** Rises whenever it may have stored something. */
  revision = $state(0)
  private turn = 0

  constructor(private readonly name: ErrandName) {}

  cancel = (): Promise<void> => window.irscope.cancelErrand(this.name)

  /** `work` makes the calls that are this errand. */
  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = ++this.turn
    this.progress = { label: 'Starting', done: 0, total: 0 }
    const polling = setInterval(async () => {
      const progress = await window.irscope.errandProgress(this.name).catch(() => null)
      if (!progress || turn !== this.turn || !this.progress) return
      if (progress.done !== this.progress.done) this.revision++
      this.progress = progress
    }, POLL_MS)
    try {
      return await work()
    } finally {
      clearInterval(polling)
      if (turn === this.turn) this.progress = null
      this.revision++
    }
  }
}
