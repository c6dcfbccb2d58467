import { hasTrait, Op, Trait } from '../ir/opcodes'
import { Token } from './lexer'
import type { Word } from './words'

interface Level {
  /** Whether a type has been written since the last value or comma. */
  hasType: boolean
  /** Whether values here are written without their types. */
  isBare: boolean
}

/** Follows the tokens of a line, and tells a `%name` that is a value from one that is a type: a value follows its type. */
export class TypePositions {
  private level: Level = { hasType: false, isBare: false }
  private readonly outer: Level[] = []
  private opcode: Op = Op.None

  get expectsValue(): boolean {
    return this.level.hasType
  }

  startLine(): void {
    this.level = { hasType: false, isBare: false }
    this.outer.length = 0
    this.opcode = Op.None
  }

  pass(token: Token, word: Word): void {
    const { level } = this
    switch (token) {
      case Token.Word:
        return this.passWord(word)
      case Token.Local:
        level.hasType = !level.hasType
        return
      case Token.Global:
      case Token.Equals:
        level.hasType = false
        return
      case Token.Comma:
        level.hasType = level.isBare
        return
      case Token.OpenParen:
      case Token.OpenBracket:
      case Token.OpenBrace:
      case Token.OpenAngle: {
        const isIncoming =
          this.opcode === Op.Phi && token === Token.OpenBracket && this.outer.length === 0 && level.hasType
        this.outer.push(level)
        this.level = { hasType: isIncoming, isBare: isIncoming }
        return
      }
      case Token.CloseParen:
      case Token.CloseBracket:
      case Token.CloseBrace:
      case Token.CloseAngle:
        this.level = this.outer.pop() ?? level
        this.level.hasType ||= token !== Token.CloseParen
    }
  }

  private passWord({ opcode, type, text }: Word): void {
    const { level } = this
    if (type) level.hasType = type.kind !== 'metadata'
    else if (text === 'to') level.hasType = false
    else if (text === 'within' || text === 'from' || text === 'target') level.hasType = true
    else if (opcode && !this.opcode) {
      this.opcode = opcode
      level.isBare = hasTrait(opcode, Trait.Binary) || opcode === Op.ICmp || opcode === Op.FCmp || opcode === Op.Phi
    }
  }
}
