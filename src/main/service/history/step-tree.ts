/** Steps nested by pass manager. A log does not name the managers, but a step's unit tells which one ran it. */
import type { TreeRow } from '../../../shared/model/step-tree'
import type { Scope } from '../../../shared/model/timeline'
import type { PlacedStep } from './whole-run'

type Span = Omit<Extract<TreeRow, { kind: 'fold' }>, 'kind' | 'depth' | 'open'>

interface Branch {
  /** Null for a fold. */
  heading: { scope: Scope; label: string; isSweep?: true } | null
  span: Span
  children: Node[]
}

type Node = PlacedStep | Branch

/** A row, before it is worth making into a `TreeRow`. */
export interface Shown {
  node: Node
  depth: number
  open: boolean
}

export interface TreeOptions {
  fold: boolean
  groupsStartOpen: boolean
  /** Null where the runs need no groups of their own. */
  runLabel: ((run: number) => string) | null
  /** Whether the steps are those of one function, so that it needs no groups of its own. */
  oneFunction: boolean
}

const isBranch = (node: Node): node is Branch => 'span' in node

export class StepTree {
  private readonly roots: Node[]

  constructor(
    steps: Iterable<PlacedStep>,
    private readonly options: TreeOptions,
  ) {
    const nested = nest(steps, options)
    this.roots = this.settle(options.oneFunction ? nested : sweeps(nested))
  }

  shown(toggled: ReadonlySet<string>): Shown[] {
    const rows: Shown[] = []
    // No deeper than run, sweep, component, function, loop and fold.
    const visit = (nodes: Node[], depth: number): void => {
      for (const node of nodes) {
        const open = isBranch(node) && this.startsOpen(node) !== toggled.has(node.span.key)
        rows.push({ node, depth, open })
        if (open) visit(node.children, depth + 1)
      }
    }
    visit(this.roots, 0)
    return rows
  }

  /** Opens what hides a step, or else the last one before it, and gives its row. Null if there are no steps. */
  reveal(step: number, toggled: Set<string>): number | null {
    const holder = (nodes: Node[]): Node | undefined => nodes.findLast((node) => firstOf(node) <= step) ?? nodes[0]
    let node = holder(this.roots)
    for (; node && isBranch(node); node = holder(node.children)) {
      if (this.startsOpen(node)) toggled.delete(node.span.key)
      else toggled.add(node.span.key)
    }
    return node ? this.shown(toggled).findIndex((row) => row.node === node) : null
  }

  private startsOpen(branch: Branch): boolean {
    return branch.heading !== null && this.options.groupsStartOpen
  }

  /** Drops the groups of one member, sums up the others, and folds. */
  private settle(nodes: Node[]): Node[] {
    const settled = nodes.map((node) => {
      if (!isBranch(node)) return node
      for (let only; node.children.length === 1 && isBranch((only = node.children[0]));) node = only
      if (node.children.length === 1) return node.children[0]
      const children = this.settle(node.children)
      // A group that is all one fold is as good as that fold.
      const [first] = children
      node.children = children.length === 1 && isBranch(first) && !first.heading ? first.children : children
      node.span = spanOf(node.span.key, node.children)
      return node
    })
    return this.options.fold ? fold(settled) : settled
  }
}

export function toTreeRow({ node, depth, open }: Shown, functionOf: (step: PlacedStep) => string | null): TreeRow {
  if (!isBranch(node)) return { kind: 'step', depth, step: node, function: functionOf(node) }
  const { heading, span } = node
  return heading ? { kind: 'group', depth, open, ...heading, ...span } : { kind: 'fold', depth, open, ...span }
}

const firstOf = (node: Node): number => (isBranch(node) ? node.span.first : node.step)

function nest(steps: Iterable<PlacedStep>, { runLabel, oneFunction }: TreeOptions): Node[] {
  const roots: Node[] = []
  /** The groups that are open, outermost first, each with its first step. */
  const path: { scope: Scope; opener: PlacedStep; children: Node[] }[] = []
  for (const step of steps) {
    let depth = 0
    const enter = (scope: Scope, belongs: (opener: PlacedStep) => boolean, label?: () => string): void => {
      if (path[depth]?.scope === scope && belongs(path[depth].opener)) return void depth++
      if (!label) return
      const span = { key: `${scope} ${step.step}` } as Span
      const group: Branch = { heading: { scope, label: label() }, span, children: [] }
      ;(path[depth - 1]?.children ?? roots).push(group)
      path.splice(depth++, Infinity, { scope, opener: step, children: group.children })
    }
    const { scope, unit, functions } = step
    const name = functions[0] ?? ''
    const sameUnit = (opener: PlacedStep): boolean => opener.unit === unit
    if (runLabel) {
      const sameRun = (opener: PlacedStep): boolean => opener.run === step.run
      enter('module', sameRun, () => runLabel(step.run))
    }
    if (scope === 'component') enter(scope, sameUnit, () => unit)
    else if (scope !== 'module') {
      enter('component', (opener) => opener.functions.includes(name))
      const sameFunction = (opener: PlacedStep): boolean => (opener.functions[0] ?? '') === name
      const holder = scope === 'machine' ? scope : 'function'
      if (!oneFunction || scope === 'machine') enter(holder, sameFunction, () => name)
      if (scope === 'loop') enter(scope, sameUnit, () => unit)
    }
    path.length = depth
    ;(path[depth - 1]?.children ?? roots).push(step)
  }
  return roots
}

/** Gathers the neighbours that one walk over the module's functions or components made. */
function sweeps(nodes: Node[]): Node[] {
  const gathered: Node[] = []
  let sweep: { scope: Scope; stage: number | null; children: Node[] } | null = null
  for (const node of nodes) {
    if (!isBranch(node) || node.heading?.scope === 'module') {
      gathered.push(isBranch(node) ? { ...node, children: sweeps(node.children) } : node)
      sweep = null
      continue
    }
    const { step, stage, pass } = firstStep(node)
    const scope = node.heading?.scope === 'component' ? 'component' : 'function'
    // A walk over the components runs function passes too.
    if (!sweep || sweep.stage !== stage || (scope === 'component' && sweep.scope !== scope)) {
      const heading = { scope, label: stage === null ? '' : pass, isSweep: true } as const
      sweep = { scope, stage, children: [] }
      gathered.push({ heading, span: { key: `sweep ${step}` } as Span, children: sweep.children })
    }
    sweep.children.push(node)
  }
  return gathered
}

const firstStep = (node: Node): PlacedStep => (isBranch(node) ? firstStep(node.children[0]) : node)

function spanOf(key: string, nodes: Node[]): Span {
  const counts = { stepCount: 0, changedCount: 0, unknownCount: 0, remarkCount: 0, sizeChange: 0 }
  const span = { key, first: firstOf(nodes[0]), last: 0, failed: false, ...counts }
  for (const node of nodes) {
    const part = isBranch(node) ? node.span : null
    const step = node as PlacedStep
    span.last = part ? part.last : step.step
    span.stepCount += part ? part.stepCount : 1
    span.changedCount += part ? part.changedCount : Number(step.changed === true)
    span.unknownCount += part ? part.unknownCount : Number(step.changed === null)
    span.remarkCount += (part ?? step).remarkCount
    span.sizeChange += (part ?? step).sizeChange
    span.failed ||= part ? part.failed : step.failure !== null
  }
  return span
}

/** What a node shares with the neighbours that it may be folded with, or null. */
function foldKind(node: Node): 'unchanged' | 'unknown' | null {
  if (isBranch(node)) {
    const { changedCount, unknownCount, remarkCount, failed } = node.span
    return changedCount + unknownCount + remarkCount > 0 || failed || node.heading?.scope === 'module'
      ? null
      : 'unchanged'
  }
  if (node.pass === 'input' || node.changed || node.failure !== null || node.remarkCount > 0 || node.skipped)
    return null
  // An unknown step that has a text of its own is worth a look.
  return node.changed === false ? 'unchanged' : node.form === 'missing' ? 'unknown' : null
}

function fold(nodes: Node[]): Node[] {
  const folded: Node[] = []
  for (let start = 0, end = 1; start < nodes.length; start = end++) {
    const kind = foldKind(nodes[start])
    while (kind && end < nodes.length && foldKind(nodes[end]) === kind) end++
    if (end - start === 1) folded.push(nodes[start])
    else {
      const children = nodes.slice(start, end)
      folded.push({ heading: null, span: spanOf(`fold ${firstOf(children[0])}`, children), children })
    }
  }
  return folded
}
