/**
 * The printer's twin of the parser's `Shapes`: it prints each shape of operation once, and copies that text for the
 * others, with their own locals and globals put in. It notes no tokens.
 */
import type { Body } from '../../ir/body'
import type { Detail } from '../../ir/instruction'
import { Flag, hasElementType, Op } from '../../ir/opcodes'
import { Column } from '../../ir/rows'
import { isLocal, type Value } from '../../ir/value'
import { ShapeKeys } from '../shape-keys'
import { printOperation } from './instruction'
import { printValue } from './operand'
import type { Printer, ValueSpan } from './printer'

/** Fixed text, and the position of the operand that follows it, or −1. */
interface Piece {
  /** Four bytes in each, which are quicker to copy. */
  words: number[]
  length: number
  operand: number
}

const MAX_OPERANDS = 16
const BUCKET_BITS = 14

export class Templates {
  private readonly keys = new ShapeKeys(BUCKET_BITS)
  private readonly words = new Int32Array(MAX_OPERANDS + 4)
  private readonly details = new Map<Detail, number>()
  /** By key; null until it is learnt. */
  private readonly known: (Piece[] | null)[] = [null]

  constructor(private readonly p: Printer) {}

  /** As `printOperation` does. */
  print(body: Body, inst: Value): void {
    const { p } = this
    const key = this.keyOf(body, inst)
    if (key === this.known.length) this.known.push(null)
    const template = this.known[key]
    if (!template) return key ? this.learn(body, inst, key) : printOperation(p, body, inst)
    for (let index = 0; index < template.length; index++) {
      const { words, length, operand } = template[index]
      p.words(words, length)
      if (operand >= 0) printValue(p, body.operand(inst, operand))
    }
  }

  /** Stands for all that decides the operation's text but the names of its operands; 0 if that is not enough. */
  private keyOf(body: Body, inst: Value): number {
    const { words } = this
    const { cells } = body.rows
    const row = inst * Column.Size
    const opcode: Op = cells[row + Column.Head] & 0xff
    const count = cells[row + Column.OperandCount]
    if (count > MAX_OPERANDS || opcode < Op.Ret || cells[row + Column.Flags] & Flag.MustTail) return 0
    const detail = cells[row + Column.Detail]
    words[0] = cells[row + Column.Head]
    words[1] = cells[row + Column.Flags]
    words[2] = cells[row + Column.Type]
    words[3] = hasElementType(opcode) || detail === 0 ? detail : this.idOf(body.details[detail] as Detail)
    for (let position = 0; position < count; position++) {
      const operand = body.operand(inst, position)
      if (isLocal(operand)) words[4 + position] = ~cells[operand * Column.Size + Column.Type]
      else words[4 + position] = ~(body.module.global(operand)?.type.id ?? ~operand)
    }
    let hash = 0
    for (let index = 0; index < count + 4; index++) hash = Math.imul(hash ^ words[index], 0x2c1b3c6d) ^ (hash >>> 15)
    return this.keys.indexOf(words, count + 4, Math.imul(hash, 0x2c1b3c6d))
  }

  private idOf(detail: Detail): number {
    return this.details.get(detail) ?? this.details.set(detail, this.details.size + 1).size
  }

  private learn(body: Body, inst: Value, key: number): void {
    const { p } = this
    let from = p.length
    const spans: ValueSpan[] = (p.valueSpans = [])
    printOperation(p, body, inst)
    p.valueSpans = null
    const operands = body.operands(inst)
    const holes = spans.filter(({ value }) => isLocal(value) || body.module.global(value))
    // With an operand used twice, or wrapped in another, there is no telling which place is whose.
    const isAmbiguous = ({ value }: ValueSpan): boolean =>
      operands.indexOf(value) !== operands.lastIndexOf(value) || body.isMetadataWrapper(value)
    if (holes.some(isAmbiguous)) return
    this.known[key] = [...holes, { start: p.length, end: 0, value: 0 }].map(({ start, end, value }) => {
      const piece = { words: p.wordsAt(from, start), length: start - from, operand: operands.indexOf(value) }
      from = end
      return piece
    })
  }
}
