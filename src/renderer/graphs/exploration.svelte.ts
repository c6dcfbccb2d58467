import { untrack } from 'svelte'
import type { Bridge, Position, Target } from '../../shared/api'
import { successorOf } from '../inspector/successor'
import { query } from '../state/query.svelte'
import { selection } from '../state/selection.svelte'
import { arrange } from './arrange'
import type { Transition } from './canvas'
import { sceneOf, type PlacedCard, type Scene } from './scene'
import { characterWidth } from './style'

export type GraphSource = Bridge['useDefGraph']

/** Where a graph starts, and the nodes whose neighbours were asked for since. */
interface Scope {
  focus: Target | null
  expanded: string[]
}

type Asked = Scope & { at: Position }

const isSameMoment = (a: Position, b: Position): boolean => a.step === b.step && a.rewrite === b.rewrite

/**
 * The part of a graph that the user is looking at. Selecting a node that is drawn leaves the picture as it is;
 * selecting anything else starts a new picture around it. Make one while a component starts.
 */
export class Exploration {
  #scope = $state.raw<Scope>({ focus: selection.target, expanded: [] })
  readonly #answer
  /** Several nodes can stand for one target. This is the one that the user last chose. */
  #chosen = $state<string>()
  #drawn: Asked | undefined

  constructor(source: GraphSource) {
    const width = characterWidth()
    const ask = async (asked: Asked): Promise<{ scene: Scene; lostFocus: boolean }> => {
      const focus = asked.focus === null ? null : await successorOf(asked.at, asked.focus)
      const graph = await source({ ...asked, focus })
      const lostFocus = graph.nodes.length === 0 && asked.focus !== null
      const shown = lostFocus ? await source({ at: asked.at, focus: null, expanded: asked.expanded }) : graph
      return { scene: await sceneOf(shown, width, arrange), lostFocus }
    }
    this.#answer = query(() => selection.position && { at: selection.position, ...this.#scope }, ask)

    // Ids and keys mean something else in another function.
    const functionName = $derived(selection.position?.function)
    $effect.pre(() => {
      void functionName
      untrack(() => this.refocus())
    })
    $effect.pre(() => {
      const drawnAt = this.#answer.argument?.at
      const isBehind = drawnAt && selection.position && !isSameMoment(drawnAt, selection.position)
      if (!isBehind && !this.current && selection.target !== this.#scope.focus) this.refocus()
    })
  }

  get scene(): Scene | undefined {
    return this.#answer.value?.scene
  }

  get error(): string | null {
    return this.#answer.error
  }

  /** Whether the selection has no place in this graph, which therefore shows its overview. */
  get lostFocus(): boolean {
    return this.#answer.value?.lostFocus ?? false
  }

  get isOverview(): boolean {
    return this.lostFocus || this.#answer.argument?.focus === null
  }

  /** The card of the selection. */
  get current(): PlacedCard | undefined {
    if (!this.scene || selection.target === null) return undefined
    const cards = [...this.scene.cards.values()].filter(({ node }) => node.target === selection.target)
    return cards.find(({ node }) => node.key === this.#chosen) ?? cards[0]
  }

  get canRefocus(): boolean {
    return selection.target !== this.#scope.focus || this.#scope.expanded.length > 0
  }

  /** Call it once for each scene that is drawn. */
  takeTransition(): Transition {
    const [before, now] = [this.#drawn, this.#answer.argument!]
    const sameFunction = before?.at.function === now.at.function
    const stepped = sameFunction && !isSameMoment(before.at, now.at)
    const grew = sameFunction && now.expanded.length > before.expanded.length
    this.#drawn = now
    return {
      selected: this.current,
      grown: grew ? now.expanded.at(-1) : undefined,
      stepped,
      continues: sameFunction && before.focus === now.focus && now.expanded.length >= before.expanded.length,
    }
  }

  choose({ node }: PlacedCard): void {
    if (node.target === null) return
    this.#chosen = node.key
    selection.select(node.target)
  }

  grow({ node }: PlacedCard): void {
    const { focus, expanded } = this.#scope
    if (node.expandable) this.#scope = { focus, expanded: [...expanded, node.key] }
  }

  /** Starts again from the selection. */
  refocus(): void {
    this.#scope = { focus: selection.target, expanded: [] }
  }
}
