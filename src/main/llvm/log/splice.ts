/**
 * Puts the dumps of loops into the last dump of their function. The dumped blocks stay as printed. The others are
 * numbered to fit, and a value of theirs that the dump does not account for becomes `%"?12"`.
 */
import { Char } from '../../text/lexer'
import { COMMENT_COLUMN } from '../../text/printer/function'
import { Block, isNumbered, readLoop, type DumpedLoop } from './blocks'
import { allOf, inCommon, likestLoop, pairBlocks } from './loop-match'

export interface Spliced {
  /** Whether the loop differs from what it last was; null if an earlier pass may have made the difference. */
  changed: boolean | null
  /** The function, if any of its text is new. */
  text: Buffer | null
}

const withoutShifting = (text: string): string => text.replace(/([!#])\d+|; preds = .*/g, '$1')
const resultOf = (line: string): number => Number(/^ {2}%(\d+) = /.exec(line)?.[1])

export class Splicer {
  /** Up to and with the line of `define`. */
  private readonly head: string
  /** The first number after those of the arguments. */
  private readonly entry: number
  private blocks: Block[]
  private lastDump = ''
  /** The blocks that no pass can have changed since they were dumped; null for all. */
  private current: Set<Block> | null

  constructor(definition: Buffer, isExact: boolean) {
    const text = definition.toString('latin1')
    const start = text.indexOf('{\n') + 2
    this.head = text.slice(0, start)
    this.entry = Number(Array.from(this.head.matchAll(/ %(\d+)[,)]/g)).at(-1)?.[1] ?? -1) + 1
    const chunks = text.slice(start, -'\n}\n'.length).split('\n\n')
    this.blocks = chunks.map((chunk) => new Block(chunk, String(this.entry)))
    this.current = isExact ? null : new Set()
  }

  /** How like one of the function's loops the dump is. Above 1, it is surely that loop. */
  likeness(dump: string): number {
    return likestLoop(this.blocks, readLoop(dump, String(this.entry))).likeness
  }

  splice(dump: string): Spliced {
    if (dump === this.lastDump) return { changed: false, text: null }
    this.lastDump = dump
    const dumped = readLoop(dump, String(this.entry))
    const shown = allOf(dumped)
    const known = this.findUnchanged(shown)
    if (known) {
      for (const block of known) this.current?.add(block)
      return { changed: false, text: null }
    }
    const { loop } = likestLoop(this.blocks, dumped)
    const pairs = pairBlocks(this.blocks, loop, dumped)
    const replaced = new Set([...(loop?.blocks ?? []), ...pairs.keys()])
    const wasCurrent = loop !== null && [...replaced].every((block) => this.current?.has(block) ?? true)
    const onlyShifted =
      replaced.size === shown.length &&
      pairs.size === shown.length &&
      [...pairs].every(([old, block]) => old.shapes.join() === block.shapes.join())

    const numbers = carriedNumbers(pairs)
    const placed = this.layOut(dumped, pairs, replaced, numbers)
    this.current = new Set(shown)
    this.blocks = placed.map((block) => (this.current?.has(block) ? block : this.renumbered(block, numbers)))
    const text = `${this.head}${this.blocks.map((block) => block.text).join('\n\n')}\n}\n`
    return { changed: wasCurrent || (onlyShifted ? false : null), text: Buffer.from(text, 'latin1') }
  }

  /** The function's own blocks, if it has each of these as it is. */
  private findUnchanged(shown: Block[]): Block[] | null {
    const byLabel = new Map(this.blocks.map((block) => [block.label, block]))
    const found: Block[] = []
    for (const { label, text } of shown) {
      const old = byLabel.get(label)
      if (!old || (old.text !== text && withoutShifting(old.text) !== withoutShifting(text))) return null
      found.push(old)
    }
    return found
  }

  /**
   * Numbers rise through a function, so those of the dumped blocks tell where they go, and the other blocks take the
   * numbers between. It adds those to `numbers`.
   */
  private layOut(
    dumped: DumpedLoop,
    pairs: Map<Block, Block>,
    replaced: Set<Block>,
    numbers: Map<number, number>,
  ): Block[] {
    const shown = allOf(dumped)
    const waiting = shown.filter((block) => block.numbers.length > 0).sort((a, b) => b.numbers[0] - a.numbers[0])
    const placed: Block[] = []
    let next = this.entry
    const placeBelow = (limit: () => number): void => {
      for (let block; (block = waiting.at(-1)) && block.numbers[0] < limit(); waiting.pop()) {
        placed.push(block)
        next = block.numbers[block.numbers.length - 1] + 1
      }
    }
    let oldNext = this.entry
    for (const old of this.blocks) {
      // An earlier splice may have shown that there are values which no dump holds. They keep their room.
      const gap = (old.numbers[0] ?? oldNext) - oldNext
      oldNext = (old.numbers.at(-1) ?? oldNext - 1) + 1
      const block = pairs.get(old)
      if (block?.numbers.length) placeBelow(() => block.numbers[0] + 1)
      else if (block) placed.push(block)
      else if (!replaced.has(old)) {
        if (placed.length > 0) placeBelow(() => next + (old.numbers.length && gap + old.numbers.length))
        next += gap
        for (const number of old.numbers) numbers.set(number, next++)
        placed.push(old)
      }
    }
    placeBelow(() => Infinity)
    for (let number = 0; number < this.entry; number++) numbers.set(number, number)

    // A new block without numbers goes after the one before it in the dump, and a preheader before its loop.
    const isPlaced = new Set(placed)
    shown.forEach((block, index) => {
      if (isPlaced.has(block)) return
      const after = index > 0 ? placed.indexOf(shown[index - 1]) + 1 : placed.indexOf(shown[1])
      placed.splice(after > 0 ? after : placed.length, 0, block)
    })
    return placed
  }

  private renumbered(block: Block, numbers: Map<number, number>): Block {
    const { text, label } = block
    const spell = (number: number): string => String(numbers.get(number) ?? `"?${number}"`)
    let result = ''
    let copied = 0
    if (isNumbered(label) && text.startsWith(label) && numbers.get(Number(label)) !== Number(label)) {
      const hasComment = text[label.length + 1] === ' '
      copied = hasComment ? text.indexOf(';') : label.length + 1
      result = `${spell(Number(label))}:`.padEnd(hasComment ? COMMENT_COLUMN : 0)
    }
    for (let at = copied; at < text.length;) {
      const code = text.charCodeAt(at++)
      if (code === Char.Quote) at = text.indexOf('"', at) + 1 || text.length
      if (code !== Char.Percent) continue
      const start = at
      let number = 0
      for (let digit; (digit = text.charCodeAt(at) - Char.Zero) >= 0 && digit <= 9; at++) number = number * 10 + digit
      if (at === start || numbers.get(number) === number) continue
      result += text.slice(copied, start) + spell(number)
      copied = at
    }
    return copied === 0 ? block : block.renumbered(result + text.slice(copied), String(this.entry))
  }
}

/** From the old number of each label and instruction that is still in the dumped blocks to its new one. */
function carriedNumbers(pairs: Map<Block, Block>): Map<number, number> {
  const numbers = new Map<number, number>()
  const results = (block: Block): { shape: string; number: number }[] =>
    block.lines
      .map((line, index) => ({ shape: block.shapes[index], number: resultOf(line) }))
      .filter(({ number }) => number >= 0)
  for (const [old, block] of pairs) {
    if (isNumbered(old.label)) numbers.set(Number(old.label), Number(block.label))
    const [before, after] = [results(old), results(block)]
    // With as many as before, the pass changed them in place.
    const same =
      before.length === after.length
        ? () => true
        : (a: { shape: string }, b: { shape: string }) => opcodeOf(a.shape) === opcodeOf(b.shape)
    for (const [from, to] of inCommon(before, after, same)) numbers.set(from.number, to.number)
  }
  return numbers
}

const opcodeOf = (shape: string): string => shape.split(' ', 5)[4]
