import { TokenKind } from '../../../shared/model/code'
import type { Body } from '../../ir/body'
import { isLocal, type Value } from '../../ir/value'
import { ID_MARK, type StoredValue } from '../../store/rewrite-log'
import { Char } from '../../text/lexer'
import { printInstruction } from '../../text/printer/instruction'
import { printValue } from '../../text/printer/operand'
import { Printer } from '../../text/printer/printer'
import { Identity } from '../history/identity'

/** Prints for the log of rewrites: a local is its id, so that nothing needs numbering. */
export class LinePrinter extends Printer {
  private identity = Identity.OWN

  override local(local: Value): void {
    this.text(ID_MARK)
    this.number(this.identity.idOf(local))
    this.text(ID_MARK)
  }

  /** What follows the indent and any `%name = `. */
  line(body: Body, identity: Identity, inst: Value): string {
    this.identity = identity
    printInstruction(this.enter(body), body, inst)
    const { length, buffer } = this
    this.length = 0
    const start = hasResult(body, inst) ? buffer.indexOf(Char.Equals) + 2 : 2
    return buffer.toString('latin1', start, length)
  }

  /** As `Edit.Write` takes it. */
  nameFor(body: Body, local: Value): string | 0 {
    if (!hasResult(body, local)) return 0
    if (body.name(local) <= 0) return ''
    this.named(TokenKind.Local, Char.Percent, body.name(local))
    return this.takeText().slice(1)
  }

  value(identity: Identity, value: Value): StoredValue {
    if (value === 0 || isLocal(value)) return identity.idOf(value)
    printValue(this, value)
    return this.takeText()
  }
}

const hasResult = (body: Body, local: Value): boolean => body.type(local) !== body.module.types.void
