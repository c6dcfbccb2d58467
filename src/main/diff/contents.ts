import { appendTo } from '../../shared/group-by'
import type { Metadata } from '../ir/metadata'
import type { Module } from '../ir/module'
import { indexOf, isNode, Tag, tagOf, type Value } from '../ir/value'
import { Speller } from '../text/printer/spell'
import type { Contrast, Meanings, Switches } from './comparer'
import { hashText, mix, type Locate } from './fingerprints'

type NodePair = [old: Value, node: Value]

/**
 * A unit, a function or a file is compared in full where the module or its function names it, and elsewhere by this name
 * alone. Otherwise one new global, or a build in another folder, would change every location. Null for any other node.
 */
function knownAs(metadata: Metadata, node: Value): string | null {
  const kind = metadata.kind(node)
  const field = (name: string): string => metadata.text(metadata.field(node, name)) ?? ''
  if (kind === 'DISubprogram') return `function ${field('name')}`
  if (kind === 'DIFile') return `file ${field('filename').replace(/.*[/\\]/, '')}`
  return kind === 'DICompileUnit' ? 'unit' : null
}

/** Compares the attribute groups and metadata of two modules by what they hold. */
export class Contents {
  private readonly spellers: [Speller, Speller]
  private readonly groups: [Map<number, string>, Map<number, string>] = [new Map(), new Map()]
  /** For each pair of nodes seen: null if they are alike, or else the pair within them that is not. */
  private readonly causes = new Map<number, NodePair | null>()

  constructor(
    private readonly before: Module,
    private readonly after: Module,
    private readonly switches: Switches,
  ) {
    this.spellers = [new Speller(before), new Speller(after)]
  }

  readonly meanings: Meanings = (sigil, old, now) =>
    sigil === '#' ? this.compareGroups(old, now) : this.compareNodes(old, now)

  private compareGroups(old: number, now: number): ReturnType<Meanings> {
    const [before, after] = [this.group(0, old), this.group(1, now)]
    if (before === undefined || after === undefined) return 'unknown'
    return before === after ? 'same' : { before: `#${old} = { ${before} }`, after: `#${now} = { ${after} }` }
  }

  private group(side: 0 | 1, number: number): string | undefined {
    const set = (side ? this.after : this.before).attributes.groups.get(number)
    if (set && !this.groups[side].has(number)) {
      const members = set.list.map((attribute) => this.spellers[side].attribute(attribute))
      this.groups[side].set(number, members.sort().join(' '))
    }
    return this.groups[side].get(number)
  }

  private compareNodes(oldNumber: number, number: number): Contrast | 'same' | 'unknown' {
    const [old, node] = [this.before.metadata.find(oldNumber), this.after.metadata.find(number)]
    if (!old || !node || !this.before.metadata.isDefined(old) || !this.after.metadata.isDefined(node)) return 'unknown'
    const key = keyOf(old, node)
    if (!this.causes.has(key)) this.explore([old, node])
    const cause = this.causes.get(key)
    if (!cause) return 'same'
    const { spellers } = this
    // Most callers ask only whether they differ.
    return {
      get before() {
        return spellers[0].node(cause[0])
      },
      get after() {
        return spellers[1].node(cause[1])
      },
    }
  }

  /** Takes each pair that is reached to be alike, which settles cycles, and then carries each difference back up. */
  private explore(root: NodePair): void {
    const { causes } = this
    const parents = new Map<number, number[]>()
    const differing: number[] = []
    causes.set(keyOf(...root), null)
    for (const queue = [root]; queue.length > 0;) {
      const pair = queue.pop() as NodePair
      const key = keyOf(...pair)
      const children = this.children(...pair)
      let cause = children ? null : pair
      for (const child of children ?? []) {
        const childKey = keyOf(...child)
        if (!causes.has(childKey)) {
          causes.set(childKey, null)
          queue.push(child)
        }
        cause ??= causes.get(childKey) ?? null
        appendTo(parents, childKey, key)
      }
      causes.set(key, cause)
      if (cause) differing.push(key)
    }
    for (const key of differing) {
      for (const parent of parents.get(key) ?? []) {
        if (causes.get(parent)) continue
        causes.set(parent, causes.get(key) ?? null)
        differing.push(parent)
      }
    }
  }

  /** The pairs of nodes that two nodes name, or null if they differ in anything else. */
  private children(old: Value, node: Value): NodePair[] | null {
    const [was, now] = [this.before.metadata, this.after.metadata]
    const kind = now.kind(node)
    if ((was === now && old === node) || kind === 'Missing' || was.kind(old) === 'Missing') return []
    if (was.kind(old) !== kind || was.isDistinct(old) !== now.isDistinct(node)) return null
    const [olds, operands] = [this.operands(this.before, old), this.operands(this.after, node)]
    if (olds.length !== operands.length) return null
    const children: NodePair[] = []
    for (const [position, operand] of operands.entries()) {
      const other = olds[position]
      if (!isNode(operand) || !isNode(other)) {
        if (!this.isSameLeaf(other, operand)) return null
        continue
      }
      const name = kind === 'DICompileUnit' ? null : knownAs(now, operand)
      if (name === null || name !== knownAs(was, other)) children.push([other, operand])
    }
    return children
  }

  /** A loop's node also holds where the loop starts and ends. */
  private operands({ metadata }: Module, node: Value): Value[] {
    const operands = metadata.operands(node)
    return this.switches.debugInfo ? operands : operands.filter((operand) => metadata.kind(operand) !== 'DILocation')
  }

  private isSameLeaf(old: Value, operand: Value): boolean {
    const { before, after, spellers } = this
    const tag = tagOf(operand)
    if (tagOf(old) !== tag) return false
    if (tag === Tag.String || tag === Tag.Literal) {
      return before.atoms.bytes(indexOf(old)).equals(after.atoms.bytes(indexOf(operand)))
    }
    if (tag !== Tag.Constant) return old === operand
    return (
      spellers[0].value(old) === spellers[1].value(operand) &&
      spellers[0].type(before.typeOf(old)) === spellers[1].type(after.typeOf(operand))
    )
  }
}

/** Exact for up to 2²⁶ nodes, which is more than a file can hold. */
const keyOf = (old: Value, node: Value): number => indexOf(old) * 2 ** 26 + indexOf(node)

/** Tells the matcher the line and column of a location, and the name of a variable. */
export const locator =
  ({ metadata }: Module): Locate =>
  (number) => {
    const node = metadata.find(number)
    const kind = metadata.kind(node)
    if (kind === 'DILocation') return mix(metadata.field(node, 'line'), metadata.field(node, 'column') << 16)
    return kind === 'DILocalVariable' ? hashText(metadata.text(metadata.field(node, 'name')) ?? '') : 0
  }
