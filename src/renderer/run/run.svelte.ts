/** One run, and what the user asks of it. */
import type { RunMove, RunSide } from '../../shared/api/run'
import type { MemoryPlace, RunState, TrailStop } from '../../shared/model/run'
import { messages } from '../state/messages.svelte'
import { selection } from '../state/selection.svelte'
import { rowAt } from '../state/stages'

export type DetailTab = 'Source' | 'Output' | 'Trail' | 'Memory' | 'Breakpoints'

/** How often a moving run shows how far it is. */
const POLL_MS = 200

export class Run {
  state = $state.raw<RunState | null>(null)
  /** Rises whenever the run may stand somewhere else. */
  moment = $state(0)
  /** Of the frame that is chosen. */
  depth = $state(0)
  /** The function that was last shown for it. */
  function = $state('')
  tab = $state<DetailTab>('Output')
  trail = $state.raw<{ of: string; stops: TrailStop[] } | null>(null)
  memory = $state.raw<MemoryPlace | null>(null)
  /** Moves are made one after another, so that a held key loses none and a long one takes no others. */
  private queue: Promise<unknown> = Promise.resolve()
  /** Rises when the moves that still wait are to be dropped. */
  private turn = 0

  constructor(readonly side: RunSide) {}

  dropMoves(): void {
    this.turn++
  }

  move(move: RunMove, { keepsTrail = false } = {}): Promise<unknown> {
    if (this.state?.isMoving) return this.queue
    const { turn, side } = this
    return (this.queue = this.queue.then(() =>
      messages.attempt(async () => {
        if (turn !== this.turn) return
        const polling = setInterval(() => this.refresh(), POLL_MS)
        await window.irscope.runMove({ side, move }).finally(() => clearInterval(polling))
        if (!keepsTrail) this.trail = null
        await this.refresh()
        this.showBlamed()
        await this.showNext()
      }),
    ))
  }

  async supply(result: string): Promise<void> {
    await window.irscope.runSupply({ side: this.side, result })
    await this.move('into')
  }

  chooseFrame(index: number): void {
    if (!this.state) return
    this.depth = this.state.depth - index
    void this.show(this.state.stack[index])
  }

  showTrail(of: string, stops: Promise<TrailStop[]>): Promise<void> {
    return messages.attempt(async () => {
      this.trail = { of, stops: await stops }
      this.tab = 'Trail'
    })
  }

  showMemory(place: MemoryPlace): void {
    this.memory = place
    this.tab = 'Memory'
  }

  /** Selects an instruction, in its function as that is at the step that runs. */
  async show({ function: name, id }: { function: string; id: number | null }): Promise<void> {
    this.function = name
    const wanted = this.state?.step ?? selection.position?.step ?? 0
    const { position } = selection
    const isThere = position?.function === name && position.rewrite === null
    const rows = isThere && position.step === wanted ? null : await window.irscope.timeline({ function: name })
    const step = rows ? (rowAt(rows, wanted)?.step ?? 0) : wanted
    if (isThere && position.step === step && id !== null) selection.retarget(id)
    else selection.go({ function: name, step, rewrite: null }, id)
  }

  async refresh(): Promise<void> {
    const state = await window.irscope.runState({ side: this.side })
    this.state = state
    this.depth = state?.depth ?? 0
    this.moment++
  }

  /** Call it once the state is that of a new run. */
  begin(): void {
    this.trail = this.memory = null
    this.function = this.state?.stack.at(0)?.function ?? this.state?.entry ?? ''
    this.showBlamed()
  }

  async showNext(): Promise<void> {
    const next = this.state?.stack.at(0)
    if (next) await this.show(next)
  }

  private showBlamed(): void {
    const outcome = this.state?.outcome
    if (!outcome?.trail.length) return
    this.trail = { of: outcome.outcome === 'ub' ? 'the value to blame' : 'the result', stops: outcome.trail }
    this.tab = 'Trail'
  }
}
