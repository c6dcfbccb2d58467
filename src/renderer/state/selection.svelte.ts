import type { Position, Target } from '../../shared/api'
import { WHOLE_MODULE, type TextPlace } from '../../shared/api/reading'
import type { Problem } from '../../shared/model/timeline'

/** A line of the module's text, and the problem to mark there. */
type ShownText = TextPlace & { problem?: Problem }

interface Place {
  position: Position | null
  target: Target | null
  /** The id on the line where the target was chosen, if that is not where it is defined. */
  line?: number
  text?: ShownText
}

const HISTORY_LIMIT = 200
const TOP_OF_FILE: ShownText = { step: 0, line: 1 }
const NOWHERE: Place = { position: null, target: null }

/** The one selection that drives every pane, with its history. */
class Selection {
  #places = $state.raw([NOWHERE])
  #index = $state(0)
  readonly #place = $derived(this.#places[this.#index])

  /** Set while another function is being opened. It settles when the selection is there. */
  opening = $state.raw<Promise<void> | null>(null)

  /** Null while no function is open. */
  readonly position = $derived(this.#place.position)
  /** The id of a local lasts from step to step, so the target follows its value. */
  readonly target = $derived(this.#place.target)
  readonly line = $derived(this.#place.line)
  /** Set while the Code tab shows the whole module in place of the function. */
  readonly text = $derived(this.#place.text ?? (this.position ? undefined : TOP_OF_FILE))
  /** Where a global, a type or a node that is named on screen is to be looked up. */
  readonly scope: Position = $derived(
    this.position && !this.text ? this.position : { function: WHOLE_MODULE, step: this.text?.step ?? 0, rewrite: null },
  )
  readonly canGoBack = $derived(this.#index > 0)
  readonly canGoForward = $derived(this.#index < this.#places.length - 1)

  /** Selects a value at the current position. Back returns to the one before. */
  select(target: Target | null, line?: number): void {
    // Only the function's own view can show a local.
    const text = typeof target === 'number' ? undefined : this.#place.text
    this.#push({ position: this.position, target, line: line === target ? undefined : line, text })
  }

  showText(
    text: ShownText | undefined,
    target = typeof this.target === 'string' ? this.target : null,
    position = this.position,
  ): void {
    this.#push({ position, target, text })
  }

  /** Jumps anywhere; Back returns. Unless one is given, the target stays if it means the same there. */
  go(position: Position, target?: Target | null, line?: number): void {
    const lost = typeof this.target === 'number' && position.function !== this.position?.function
    this.#push({ position, target: target === undefined ? (lost ? null : this.target) : target, line })
  }

  /** Moves along the timeline of the current function. Stepping leaves no trail in the history. */
  step(step: number, rewrite: number | null = null): void {
    if (!this.position) return
    const position = { function: this.position.function, step, rewrite }
    this.#places = this.#places.with(this.#index, { position, target: this.target })
  }

  /** The selected value is known by another id here, since a rewrite replaced it. */
  retarget(id: number): void {
    this.#places = this.#places.with(this.#index, { position: this.position, target: id })
  }

  back(): void {
    if (this.canGoBack) this.#index--
  }

  forward(): void {
    if (this.canGoForward) this.#index++
  }

  /** Forgets the history, whose step numbers no longer hold. */
  restart(place: Place = NOWHERE): void {
    this.#places = [place]
    this.#index = 0
  }

  #push(place: Place): void {
    if (JSON.stringify(place) === JSON.stringify(this.#place)) return
    this.#places = [...this.#places.slice(0, this.#index + 1), place].slice(-HISTORY_LIMIT)
    this.#index = this.#places.length - 1
  }
}

export const selection = new Selection()

export const hasFunction = (): boolean => selection.position !== null
