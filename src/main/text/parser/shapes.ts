/**
 * Most instructions differ from an earlier one only in their names: the SQLite module has 305,000 lines of 8,000 shapes.
 * So the grammar reads each shape once, and this memo makes the others from what the grammar built. It knows no syntax
 * but where names are, and it declines whatever it is not sure of.
 */
import type { Name } from '../../ir/atoms'
import type { Detail } from '../../ir/instruction'
import type { AttachmentList } from '../../ir/metadata'
import { hasElementType } from '../../ir/opcodes'
import { Column, Slot } from '../../ir/rows'
import type { Type } from '../../ir/types'
import { isConstant, isLocal, type Value } from '../../ir/value'
import { Char, Token } from '../lexer'
import { ShapeKeys } from '../shape-keys'
import type { Reader } from './reader'
import type { Scope } from './scope'

const enum Role {
  Local,
  Global,
  Location,
  Attachment,
}

/** What a name in a line stands for. */
interface Hole {
  role: Role
  /** The operand's position, or the attachment's kind. */
  place: number
  type: Type
}

interface Shape {
  head: number
  flags: number
  type: Type
  /** `Column.Detail`, unless the instruction has a `Detail`. */
  detailId: number
  detail: Detail | null
  operands: Value[]
  holes: Hole[]
}

/** In words. */
const MAX_KEY = 256
const MAX_HOLES = 64

export class Shapes {
  /** Of the line last scanned. */
  lineEnd = 0
  private key = 0
  private holeCount = 0
  private readonly holeTokens = new Uint8Array(MAX_HOLES)
  private readonly holeNames = new Int32Array(MAX_HOLES)
  private readonly holeOffsets = new Int32Array(MAX_HOLES)
  private readonly words = new Int32Array(MAX_KEY + 2)
  private readonly view: DataView
  private readonly keys: ShapeKeys
  /** By key: undefined until it is learnt, and null if it cannot be. */
  private readonly known: (Shape | null | undefined)[] = [null]

  constructor(
    private readonly r: Reader,
    private readonly scope: Scope,
  ) {
    const { buffer, byteOffset, length } = r.bytes
    this.view = new DataView(buffer, byteOffset, length)
    this.keys = new ShapeKeys(Math.max(6, 32 - Math.clz32(length >> 10)))
  }

  /**
   * Takes the line from `start` apart into fixed text and names. If its shape is known, it puts the instruction's parts
   * where the grammar would have, and gives its type. Either way the reader's token is spoilt.
   */
  recall(start: number): Type | null {
    const key = (this.key = this.scan(start))
    if (key === this.known.length) this.known.push(undefined)
    const shape = this.known[key]
    return shape && this.fill(shape) ? shape.type : null
  }

  /** Whether the line last scanned has a shape that is yet to be learnt. */
  get isNew(): boolean {
    return this.known[this.key] === undefined
  }

  /** Notes what the grammar made of the line last scanned, which was this instruction and nothing else. */
  learn(inst: Value): void {
    const { r, scope } = this
    const { rows } = scope
    const operands: Value[] = []
    for (let position = 0; position < rows.get(inst, Column.OperandCount); position++) {
      operands.push(rows.slot(rows.get(inst, Column.Operands) + position, Slot.Value))
    }
    const attachments = r.module.metadata.attachments(rows.get(inst, Column.Attachments))
    const location = rows.get(inst, Column.Location)

    const values: Value[] = []
    const holes: Hole[] = []
    for (let index = 0; index < this.holeCount; index++) {
      const value = this.valueOf(this.holeTokens[index], this.holeNames[index])
      // With a name used twice there is no telling which place is whose. Another line of this shape may do.
      if (values.includes(value)) return
      values.push(value)
      const position = operands.indexOf(value)
      const kind = attachments.find(({ node }) => node === value)?.kind
      const type = scope.type(value)
      if (position >= 0) holes.push({ role: isLocal(value) ? Role.Local : Role.Global, place: position, type })
      else if (kind) holes.push({ role: Role.Attachment, place: kind, type })
      else if (value !== 0 && value === location) holes.push({ role: Role.Location, place: 0, type })
    }
    const type = scope.type(inst)
    if (type.kind === 'unknown' || holes.some((hole) => hole.type.kind === 'unknown')) return

    const variables = operands.filter((operand) => !isConstant(operand) || r.module.global(operand))
    const isWhole =
      holes.length === this.holeCount &&
      holes.length === variables.length + attachments.length + Math.sign(location) &&
      variables.every((operand) => values.includes(operand) && scope.type(operand).kind !== 'metadata')
    const { head, flags, detail: detailId } = scope
    const detail = hasElementType(head & 0xff) ? null : scope.details[detailId]
    this.known[this.key] = isWhole ? { head, flags, type, detailId, detail, operands, holes } : null
  }

  private valueOf(token: Token, name: Name): Value {
    const { module } = this.r
    if (token === Token.Local) return this.scope.find(name)
    return token === Token.Global ? module.globalNamed(name) : module.metadata.find(name)
  }

  /**
   * The key of the line's fixed text, or 0 if it has none. It reads four bytes at a time. A `%` within a string or a
   * comment is taken for a name too, which is harmless: it stands for no operand, so the shape is never learnt.
   */
  private scan(start: number): number {
    const { r, view, words } = this
    const { bytes } = r
    const limit = bytes.length - 4
    let at = start
    let length = 0
    let hash = 0
    let holeCount = 0
    for (;;) {
      if (at > limit || length >= MAX_KEY) return 0
      const word = view.getInt32(at, true)
      // Each is zero in a byte that is a newline, an `@`, or a `!` or `%`. Only the lowest mark in `ends` is exact.
      const newline = word ^ 0x0a0a0a0a
      const global = word ^ 0x40404040
      const local = (word | 0x04040404) ^ 0x25252525
      const ends =
        (((newline - 0x01010101) & ~newline) | ((global - 0x01010101) & ~global) | ((local - 0x01010101) & ~local)) &
        0x80808080
      // The bytes up to the first of those, and that one.
      const kept = word & (ends ^ ((ends - 1) | 0))
      words[length++] = kept
      hash = Math.imul(hash ^ kept, 0x2c1b3c6d) ^ (hash >>> 15)
      if (ends === 0) {
        at += 4
        continue
      }
      at += (31 - Math.clz32(ends & (0 - ends))) >> 3
      if (bytes[at] === Char.Newline) break
      const token = r.scanSigil(at)
      if (token === Token.Invalid || holeCount === MAX_HOLES) return 0
      const name = r.value
      const isType = token === Token.Local && r.module.types.isName(name)
      words[length++] = isType ? Token.Word : token
      if (isType) hash ^= words[length++] = name
      else if (token !== Token.Bang) {
        this.holeTokens[holeCount] = token
        this.holeNames[holeCount] = name
        this.holeOffsets[holeCount++] = at
      }
      at = r.end
    }
    this.lineEnd = at
    this.holeCount = holeCount
    return this.keys.indexOf(words, length, Math.imul(hash, 0x2c1b3c6d))
  }

  /** False if a name has another type than it had in the line that was learnt. */
  private fill({ head, flags, detailId, detail, operands, holes }: Shape): boolean {
    const { r, scope } = this
    const { module } = r
    let attachments: AttachmentList = 0
    scope.location = 0
    const { stack } = r
    // The grammar had room for as many.
    r.top = operands.length
    for (let position = 0; position < operands.length; position++) stack[position] = operands[position]
    for (let index = 0; index < holes.length; index++) {
      const { role, place, type } = holes[index]
      const name = this.holeNames[index]
      const offset = this.holeOffsets[index]
      if (role >= Role.Location) {
        const node = module.metadata.numbered(name, offset)
        if (role === Role.Location) scope.location = node
        else attachments = module.metadata.attach(attachments, place, node)
        continue
      }
      const value = role === Role.Local ? scope.use(name, type, offset) : module.globalNamed(name)
      if (role === Role.Local ? scope.rows.get(value, Column.Type) !== type.id : module.global(value)?.type !== type)
        return false
      stack[place] = value
    }
    scope.head = head
    scope.flags = flags
    scope.attachments = attachments
    if (detail) scope.setDetail(detail)
    else scope.detail = detailId
    return true
  }
}
