import { NameMap, type Name } from '../../ir/atoms'
import type { Body } from '../../ir/body'
import type { Detail } from '../../ir/instruction'
import type { AttachmentList } from '../../ir/metadata'
import { Op, type Flags } from '../../ir/opcodes'
import { Column, Rows } from '../../ir/rows'
import type { Type } from '../../ir/types'
import { isLocal, type Value } from '../../ir/value'
import { Token } from '../lexer'
import type { Reader } from './reader'

/** How many numbers are allocated at a time, for many bodies to share. */
const SLAB = 2 ** 21

/** The function being read: its rows so far, its names, and the parts of the instruction at hand. It is reused. */
export class Scope {
  readonly rows = new Rows()
  details: (Detail | null)[] = [null]
  /** Of the instruction at hand: the columns of the same names. */
  head = 0
  flags: Flags = 0
  detail = 0
  location: Value = 0
  attachments: AttachmentList = 0
  private readonly locals = new NameMap()
  private nextNumber = 0

  constructor(private readonly r: Reader) {}

  type(value: Value): Type {
    const { module } = this.r
    return isLocal(value) ? module.types.all[this.rows.get(value, Column.Type)] : module.typeOf(value)
  }

  setDetail(detail: Detail): void {
    this.detail = this.details.push(detail) - 1
  }

  /** 0 if the function has not named it. */
  find(name: Name): Value {
    return this.locals.get(name)
  }

  /** The local `%name`. One not seen before has the given type, and is `Op.Missing` until it is defined. */
  use(name: Name, type: Type, offset: number): Value {
    let local = this.locals.get(name)
    if (local === 0) this.locals.set(name, (local = this.rows.add(Op.Missing, type.id, name, offset)))
    return local
  }

  /** Reads `%name`, which must have the given type. */
  parseUse(type: Type): Value {
    const { r } = this
    if (!r.at(Token.Local) || r.value === 0) r.expected('a local name')
    const local = this.use(r.value, type, r.start)
    if (this.rows.get(local, Column.Type) !== type.id) this.settleType(local, type, r.start)
    r.next()
    return local
  }

  /** Gives a local the type that a use says it has, if it had none; otherwise they must agree. */
  settleType(local: Value, type: Type, offset: number): void {
    const known = this.type(local)
    if (known.kind === 'unknown') this.rows.set(local, Column.Type, type.id)
    else this.r.checkType(this.spell(this.rows.get(local, Column.Name)), known, type, offset)
  }

  /** The row for a definition. With no name, a value takes the next number. */
  define(written: Name, head: number, type: Type, offset: number): Value {
    const { r, rows } = this
    if (type.kind === 'void') {
      if (written !== 0) r.fail('an instruction that gives no value cannot have a name', offset)
      return rows.add(head, type.id, 0, offset)
    }
    const name = written || ~this.nextNumber
    let local = this.locals.get(name)
    if (local !== 0 && rows.get(local, Column.Head) !== Op.Missing)
      r.fail(`${this.spell(name)} is defined twice`, offset)
    if (name < 0 && ~name < this.nextNumber) r.fail(`expected %${this.nextNumber} or a higher number`, offset)
    if (local === 0) this.locals.set(name, (local = rows.add(head, type.id, name, offset)))
    else this.resolve(local, head, type, offset)
    if (name < 0) this.nextNumber = ~name + 1
    return local
  }

  /** Whether `define` would take the name. */
  isFree(name: Name): boolean {
    const local = this.locals.get(name)
    return (local === 0 || this.rows.get(local, Column.Head) === Op.Missing) && (name > 0 || ~name >= this.nextNumber)
  }

  /** Reports the names that were never defined, hands the rows to a body, and makes ready for the next function. */
  finish(body: Body): void {
    const { rows } = this
    for (let local = 1; local < rows.rowCount; local++) {
      const name = rows.get(local, Column.Name)
      if (name === 0) continue
      this.locals.set(name, 0)
      if (rows.get(local, Column.Head) !== Op.Missing) continue
      if (rows.get(local, Column.FirstUse) !== 0 || rows.get(local, Column.FirstDebugUse) !== 0) {
        this.r.report(`${this.spell(name)} is not defined`, rows.get(local, Column.Offset))
      }
    }
    rows.moveTo(body.rows, Math.min(this.r.bytes.length >> 3, SLAB))
    body.details = this.details
    this.details = [null]
    this.nextNumber = 0
  }

  private resolve(local: Value, head: number, type: Type, offset: number): void {
    const { r, rows } = this
    const usedAs = this.type(local)
    if (usedAs !== type) {
      // The use is at fault, and this line can still be read.
      const problem = r.typeProblem(this.spell(rows.get(local, Column.Name)), type, usedAs)
      if (problem) r.report(problem.message, rows.get(local, Column.Offset), problem.severity)
    }
    rows.set(local, Column.Head, head)
    if (type.kind !== 'unknown') rows.set(local, Column.Type, type.id)
    rows.set(local, Column.Offset, offset)
  }

  private spell(name: Name): string {
    return `%${this.r.atoms.nameText(name)}`
  }
}
