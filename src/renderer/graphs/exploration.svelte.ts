import { untrack } from 'svelte'
import type { Position, Target } from '../../shared/api'
import type { GraphQuery } from '../../shared/api/graphs'
import type { GraphNode, GraphSide } from '../../shared/model/graph'
import { successorOf } from '../inspector/successor'
import { query } from '../state/query.svelte'
import { selection } from '../state/selection.svelte'
import { status } from '../state/status.svelte'
import { arrange } from './arrange'
import type { Transition } from './canvas'
import { rowsOf, type PlacedCard } from '../../shared/drawing/cards'
import { foldedAtFirst } from '../../shared/drawing/fold'
import { currentTheme } from './pen'
import { sceneOf, type Drawing, type Scene } from '../../shared/drawing/scene'
import { settings } from './settings.svelte'

export type Content = Pick<Drawing, 'graph' | 'listing' | 'namesOnly' | 'hasNotes'>

/** What sets one graph apart from the others. */
export interface GraphSource extends Pick<Drawing, 'ports' | 'wraps' | 'noun'> {
  /** Whether it is drawn whole, whatever is selected. */
  isWhole?: boolean
  /** Whether it has something to show of a module, while no function is chosen. */
  ofModule?: boolean
  /** Reactive: the settings that `load` reads. */
  options?(): object
  load(query: GraphQuery): Promise<Content>
}

/** Where a graph starts, and what was added to it since. */
type Scope = Pick<GraphQuery, 'focus' | 'expanded' | 'slice' | 'search'>

/** What the user did to the picture, which needs nothing new from the engine. */
interface Handling {
  /** Null until the user folds or unfolds something. */
  folded: string[] | null
  opened: string[]
}

interface Asked {
  at: Position
  scope: Scope
  options: object
  handling: Handling
}

interface Answer extends Content {
  scene: Scene
  folded: string[]
  /** Whether the selection has no place in this graph, which therefore shows its overview. */
  lostFocus: boolean
}

const isSameMoment = (a: Position, b: Position): boolean => a.step === b.step && a.rewrite === b.rewrite
const UNTOUCHED: Handling = { folded: null, opened: [] }

/** Whether the second is the first at another step, or grown, or folded. */
const continues = (a: Asked | undefined, b: Asked): boolean =>
  a?.at.function === b.at.function &&
  (['focus', 'slice', 'search'] as const).every((name) => a.scope[name] === b.scope[name]) &&
  a.scope.expanded.length <= b.scope.expanded.length

/**
 * The part of a graph that the user is looking at. Selecting a node that is drawn leaves the picture as it is;
 * selecting anything else starts a new picture around it. Make one while a component starts.
 */
export class Exploration {
  #scope = $state.raw<Scope>({ focus: null, expanded: [] })
  #handling = $state.raw(UNTOUCHED)
  readonly #answer
  readonly #characterWidth = currentTheme().characterWidth
  #loaded: { request: string; content: Content; lostFocus: boolean } | undefined
  #arranged: Asked | undefined
  #drawn: Asked | undefined
  #touched: string | undefined

  constructor(readonly source: GraphSource) {
    // Ids and keys mean something else in another function.
    const functionName = $derived(this.position?.function)
    $effect.pre(() => {
      void functionName
      untrack(() => this.refocus())
    })
    this.#answer = query(
      (): Asked | null => {
        const options = { changes: settings.changes, ...source.options?.() }
        return this.position && { at: this.position, scope: this.#scope, options, handling: this.#handling }
      },
      (asked) => this.#draw(asked),
    )
    $effect.pre(() => {
      const [{ target }, position] = [selection, this.position]
      const drawnAt = this.#answer.argument?.at
      if (source.isWhole || this.#scope.search || (drawnAt && position && !isSameMoment(drawnAt, position))) return
      if (!this.current && target !== this.#scope.focus) this.refocus()
    })
  }

  get position(): Position | null {
    return selection.position ?? (this.source.ofModule ? selection.scope : null)
  }

  get answer(): Answer | undefined {
    return this.#answer.value
  }

  get error(): string | null {
    return this.#answer.error
  }

  get scope(): Scope {
    return this.#scope
  }

  /** Whether it is folded because it is large. */
  get openedFolded(): boolean {
    return this.#answer.argument?.handling.folded === null && this.answer!.folded.length > 0
  }

  /** The card of the selection. */
  get current(): PlacedCard | undefined {
    return selection.target === null ? undefined : this.answer?.scene.cardOf(selection.target)
  }

  /** Call it once for each scene that is drawn. */
  takeTransition(): Transition {
    const [before, now, touched] = [this.#drawn, this.#answer.argument!, this.#touched]
    this.#drawn = now
    this.#touched = undefined
    const stepped = before?.at.function === now.at.function && !isSameMoment(before.at, now.at)
    return { selected: this.current, touched, stepped, continues: continues(before, now) }
  }

  /** Unfolds it, or else adds its hidden neighbours on those sides, or else shows all its rows. */
  grow(card: PlacedCard, sides: GraphSide[] = ['above', 'below']): void {
    const { key, kind, hidden } = card.node
    const more = sides.filter((side) => hidden?.[side]).map((side) => ({ key, side }))
    if (kind === 'folded') return this.toggleFold(key)
    if (more.length === 0) return this.open(card)
    this.#touched = key
    this.#scope = { ...this.#scope, expanded: [...this.#scope.expanded, ...more] }
  }

  open({ node, isCut }: PlacedCard): void {
    if (!isCut) return
    this.#touched = node.key
    this.#handling = { ...this.#handling, opened: [...this.#handling.opened, node.key] }
  }

  /** Unfolds the groups around a node, and shows all its rows if the target may be on one that is left out. */
  uncover({ key, group, target: own }: GraphNode, target: Target): void {
    if (!this.answer) return
    const { graph, scene } = this.answer
    const card = scene.cards.get(key)
    if (card && (target === own || !card.isCut || rowsOf(card).some(({ id }) => id === target))) return
    const around = [group]
    for (const each of graph.groups.toReversed()) if (around.at(-1) === each.key) around.push(each.group)
    const { opened } = this.#handling
    const folded = this.#handling.folded ?? this.answer.folded
    this.#touched = key
    this.#handling = {
      folded: folded.filter((each) => !around.includes(each)),
      opened: target === own ? opened : [...opened, key],
    }
  }

  toggleFold(key: string): void {
    const before = this.#handling.folded ?? this.answer?.folded ?? []
    const folded = before.includes(key) ? before.filter((other) => other !== key) : [...before, key]
    this.#touched = key
    this.#handling = { ...this.#handling, folded }
  }

  /** Unfolds everything if anything is folded. */
  toggleAllFolds(): void {
    const { folded = [], graph } = this.answer ?? {}
    this.#handling = { ...this.#handling, folded: folded.length > 0 ? [] : (graph?.groups.map(({ key }) => key) ?? []) }
  }

  /** Starts again from the selection. */
  refocus(start: Pick<Scope, 'slice' | 'search'> = {}): void {
    this.#scope = { focus: this.source.isWhole ? null : selection.target, expanded: [], ...start }
    this.#handling = UNTOUCHED
  }

  async #draw(asked: Asked): Promise<Answer> {
    const { content, lostFocus } = await this.#load(asked)
    const { graph } = content
    const folded =
      asked.handling.folded?.filter((key) => graph.groups.some((group) => group.key === key)) ?? foldedAtFirst(graph)
    const before = this.#arranged
    const remembers = continues(before, asked) && JSON.stringify(before?.options) === JSON.stringify(asked.options)
    this.#arranged = asked
    const drawing = {
      ...this.source,
      ...content,
      folded,
      opened: asked.handling.opened,
      characterWidth: this.#characterWidth,
    }
    return { ...content, folded, lostFocus, scene: await sceneOf(drawing, (diagram) => arrange(diagram, remembers)) }
  }

  async #load({ at, scope, options }: Asked): Promise<{ content: Content; lostFocus: boolean }> {
    const request = JSON.stringify([at, scope, options, status.generation])
    if (this.#loaded?.request === request) return this.#loaded
    const focus = scope.focus === null ? null : await successorOf(at, scope.focus)
    let content = await this.source.load({ at, ...scope, ...options, focus })
    const lostFocus = content.graph.nodes.length === 0 && focus !== null && !scope.search
    if (lostFocus) content = await this.source.load({ at, ...options, focus: null, expanded: scope.expanded })
    this.#loaded = { request, content, lostFocus }
    return this.#loaded
  }
}
