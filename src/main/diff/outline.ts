import { TOKEN_SIZE, TokenKind } from '../../shared/model/code'
import { Lines } from './lines'
import type { Version } from './version'

/** The signature, an argument, a block or an instruction, by its place in the text. The signature is 0. */
export type Item = number

export const enum Role {
  /** The signature has none. */
  Argument = 1,
  Block,
  Instruction,
  /** `#dbg_value(…)`, or a call to `llvm.dbg.*`. */
  DebugRecord,
}

const DEBUG_RECORD = / +(?:#dbg_|(?:tail )?call void @llvm\.dbg\.)/y

const outlines = new WeakMap<Version['code'], Outline>()

/** The structure of a function, as its tokens tell it. It needs no module, so it serves for a fragment too. */
export class Outline {
  readonly lines: Lines
  readonly count: number
  readonly firstBlock: Item
  /** By item. */
  readonly ids: Int32Array
  readonly roles: Uint8Array
  /** The block that an instruction sits in; a block itself. */
  readonly blocks: Int32Array
  /** An item's lines run from `firstLines` up to `endLines`. An argument or an unnamed entry block has none. */
  readonly firstLines: Int32Array
  readonly endLines: Int32Array
  /** The locals that an item uses are `operands` from its entry here up to the next item's. */
  readonly firstOperands: Int32Array
  readonly operands: Item[] = []
  private readonly items: Int32Array

  static of(version: Version): Outline {
    let outline = outlines.get(version.code)
    if (!outline) outlines.set(version.code, (outline = new Outline(version)))
    return outline
  }

  private constructor({ code, ids: { argumentCount, order, limit } }: Version) {
    const lines = (this.lines = new Lines(code))
    const firstBlock = (this.firstBlock = argumentCount + 1)
    const count = (this.count = firstBlock + order.length)
    this.ids = new Int32Array(count)
    this.roles = new Uint8Array(count).fill(Role.Argument, 1, firstBlock).fill(Role.Block, firstBlock)
    this.blocks = new Int32Array(count)
    this.firstLines = new Int32Array(count)
    this.endLines = new Int32Array(count)
    this.firstOperands = new Int32Array(count + 1)
    this.items = new Int32Array(limit)
    for (let item = 1; item < count; item++) {
      this.items[(this.ids[item] = item < firstBlock ? item : order[item - firstBlock])] = item
    }
    while (this.firstLines[0] < lines.count - 1 && lines.startsWith(this.firstLines[0], ';')) this.firstLines[0]++
    this.endLines[0] = this.firstLines[0] + 1
    for (let line = 0; line < lines.count; line++) {
      const item = this.itemOf(code.lineIds[line])
      if (item === 0) continue
      if (this.endLines[item] === 0) this.firstLines[item] = line
      this.endLines[item] = line + 1
    }
    for (let item = firstBlock, block = firstBlock; item < count; item++) {
      if (this.hasLines(item) && lines.startsWith(this.firstLines[item], ' ')) this.readInstruction(item)
      else block = item
      this.blocks[item] = block
      this.firstOperands[item + 1] = this.operands.length
    }
  }

  /** 0 where no local has that id. */
  itemOf(id: number): Item {
    return id < this.items.length ? this.items[id] : 0
  }

  hasLines(item: Item): boolean {
    return this.endLines[item] > 0
  }

  isTerminator(item: Item): boolean {
    return this.roles[item] === Role.Instruction && this.blocks[item + 1] !== this.blocks[item]
  }

  operandCount(item: Item): number {
    return this.firstOperands[item + 1] - this.firstOperands[item]
  }

  operand(item: Item, position: number): Item {
    return this.operands[this.firstOperands[item] + position]
  }

  operandsOf(item: Item): Item[] {
    return this.operands.slice(this.firstOperands[item], this.firstOperands[item + 1])
  }

  /** The token that names an instruction's result or a block, or −1. */
  nameToken(item: Item): number {
    if (item === 0 || !this.hasLines(item)) return -1
    const token = this.lines.firstToken(this.firstLines[item])
    return this.lines.local(token) === this.ids[item] ? token : -1
  }

  /** As an operand spells it: `%x`. Empty where it has none. */
  name(item: Item): string {
    const { lines } = this
    let token = this.nameToken(item)
    if (this.roles[item] === Role.Argument) {
      for (
        token = lines.firstToken(this.firstLines[0]);
        token < lines.code.tokens.length && lines.local(token) !== item;
      ) {
        token += TOKEN_SIZE
      }
    }
    return token < 0 ? '' : `%${lines.nameIn(token)}`
  }

  /** Empty for a block. */
  opcode(item: Item): string {
    return this.findToken(item, (token) => this.lines.kind(token) === TokenKind.Opcode)
  }

  /** Of a direct call, as spelled; empty for anything else. */
  callee(item: Item): string {
    return this.findToken(item, (token) => this.lines.isCallee(token))
  }

  /** On one line, without comments. */
  text(item: Item): string {
    const { lines } = this
    if (!this.hasLines(item)) return this.roles[item] === Role.Block ? '(entry)' : ''
    const pieces: string[] = []
    for (let line = this.firstLines[item]; line < this.endLines[item]; line++) {
      pieces.push(lines.code.text.slice(lines.start(line), lines.endOfText(line)).trim())
    }
    return pieces.join(' ')
  }

  /** The text of the first such token of an instruction, or else empty. */
  private findToken(item: Item, isWanted: (token: number) => boolean): string {
    const { lines } = this
    const end = this.roles[item] > Role.Block ? lines.endToken(this.firstLines[item]) : 0
    for (let token = lines.firstToken(this.firstLines[item]); token < end; token += TOKEN_SIZE) {
      if (isWanted(token)) return lines.tokenText(token)
    }
    return ''
  }

  private readInstruction(item: Item): void {
    const { lines } = this
    DEBUG_RECORD.lastIndex = lines.start(this.firstLines[item])
    this.roles[item] = DEBUG_RECORD.test(lines.code.text) ? Role.DebugRecord : Role.Instruction
    const name = this.nameToken(item)
    const end = lines.firstToken(this.endLines[item])
    for (let token = lines.firstToken(this.firstLines[item]); token < end; token += TOKEN_SIZE) {
      if (token !== name && lines.local(token) !== 0) this.operands.push(this.itemOf(lines.local(token)))
    }
  }
}
