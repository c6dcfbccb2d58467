/** Blocks as text, and the loops that they form. */

const NAME = String.raw`(?:[-\w$.]+|"[^"]*")`
const LABEL = new RegExp(`^(${NAME}):`)
const TARGET = new RegExp(`label %(${NAME})`, 'g')
const LOCAL = new RegExp(`%(${NAME})`, 'g')
const NUMBERED_RESULT = /^ {2}%(\d+) = /gm
const NUMBER = /([%!#])\d+/g

export const isNumbered = (label: string): boolean => /^\d+$/.test(label)

export class Block {
  /** As spelled after `%`. */
  readonly label: string
  private shapeList?: string[]
  private successorList?: string[]
  private predecessorList?: string[]
  private numberList?: number[]

  /** Only an entry block can lack a label's line, and it is then `entry`. */
  constructor(
    readonly text: string,
    entry: string,
  ) {
    this.label = LABEL.exec(text)?.[1] ?? entry
  }

  /** The same block with other numbers. */
  renumbered(text: string, entry: string): Block {
    const block = new Block(text, entry)
    block.shapeList = this.shapeList
    return block
  }

  /** Its lines after the label. */
  get lines(): string[] {
    return this.text.split('\n').slice(this.text.startsWith(' ') ? 0 : 1)
  }

  /** Those lines without the numbers that shift. */
  get shapes(): string[] {
    return (this.shapeList ??= this.text
      .replace(NUMBER, '$1')
      .split('\n')
      .slice(this.text.startsWith(' ') ? 0 : 1))
  }

  /** Those that it defines, in order. */
  get numbers(): number[] {
    if (this.numberList) return this.numberList
    const results = namesIn(this.text, NUMBERED_RESULT).map(Number)
    return (this.numberList = isNumbered(this.label) ? [Number(this.label), ...results] : results)
  }

  get successors(): string[] {
    return (this.successorList ??= namesIn(this.text, TARGET))
  }

  /** As its comment lists them. */
  get predecessors(): string[] {
    const start = this.text.indexOf('; preds = ')
    return (this.predecessorList ??=
      start < 0 ? [] : namesIn(this.text.slice(start, this.text.indexOf('\n', start)), LOCAL))
  }
}

/** The first group of each match of a global pattern. */
function namesIn(text: string, pattern: RegExp): string[] {
  const names: string[] = []
  for (let match; (match = pattern.exec(text));) names.push(match[1])
  return names
}

export interface Loop {
  header: Block
  blocks: Set<Block>
  /** The only block outside that leads to the header, if there is one. */
  preheader: Block | null
  exits: Block[]
}

/** An edge counts if either end tells of it, since a splice can leave the other end out of date. */
export function findLoops(blocks: readonly Block[]): Loop[] {
  const indices = new Map(blocks.map((block, index) => [block.label, index]))
  const next = blocks.map(() => new Set<number>())
  const previous = blocks.map(() => new Set<number>())
  const link = (from: number | undefined, to: number | undefined): void => {
    if (from === undefined || to === undefined) return
    next[from].add(to)
    previous[to].add(from)
  }
  blocks.forEach((block, index) => {
    for (const label of block.successors) link(index, indices.get(label))
    for (const label of block.predecessors) link(indices.get(label), index)
  })

  const { entered, left } = walkInDepth(next)
  return blocks.flatMap((header, index): Loop[] => {
    const isBelow = (other: number): boolean => entered[other] >= entered[index] && entered[other] < left[index]
    const latches = [...previous[index]].filter(isBelow)
    if (latches.length === 0) return []
    const members = new Set([index, ...latches])
    for (const member of members) {
      if (member !== index) for (const other of previous[member]) if (isBelow(other)) members.add(other)
    }
    const isOutside = (other: number): boolean => !members.has(other)
    const entries = [...previous[index]].filter(isOutside)
    const exits = new Set([...members].flatMap((member) => [...next[member]].filter(isOutside)))
    const inOrder = (some: Set<number>): Block[] => [...some].sort((a, b) => a - b).map((each) => blocks[each])
    const preheader = entries.length === 1 ? blocks[entries[0]] : null
    return [{ header, blocks: new Set(inOrder(members)), preheader, exits: inOrder(exits) }]
  })
}

/** The nodes below one are those that were entered from its `entered` up to its `left`. */
function walkInDepth(next: readonly Set<number>[]): { entered: Int32Array; left: Int32Array } {
  const entered = new Int32Array(next.length)
  const left = new Int32Array(next.length)
  let time = 1
  const pending = next.map((_, node) => next.length - 1 - node)
  for (let node; (node = pending.pop()) !== undefined;) {
    if (node < 0) left[~node] = time
    else if (entered[node] === 0) {
      entered[node] = time++
      pending.push(~node)
      for (const successor of next[node]) pending.push(successor)
    }
  }
  return { entered, left }
}

/** What a loop's dump holds. Its header is the first of `blocks`. */
export interface DumpedLoop {
  preheader: Block | null
  blocks: Block[]
  exits: Block[]
}

export function readLoop(text: string, entry: string): DumpedLoop {
  const lists: Record<string, Block[]> = { 'Preheader:': [], 'Loop:': [], 'Exit blocks': [] }
  const seen = new Set<string>()
  let list = lists['Loop:']
  for (const chunk of text.replace(/^\n+/, '').trimEnd().split('\n\n')) {
    const [heading = '', name] = /^; (Preheader:|Loop:|Exit blocks)\n/.exec(chunk) ?? []
    if (name) list = lists[name]
    const block = new Block(chunk.slice(heading.length), entry)
    // An exit is printed once for each edge to it.
    if (!seen.has(block.label)) list.push(block)
    seen.add(block.label)
  }
  return { preheader: lists['Preheader:'][0] ?? null, blocks: lists['Loop:'], exits: lists['Exit blocks'] }
}
