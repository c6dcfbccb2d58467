import { TOKEN_SIZE, TokenKind, type Code } from '../../shared/model/code'
import { highlight } from '../text/highlight'
import { Lines } from './lines'

/** The identity of a function's locals, kept beside its text. */
export interface Ids {
  /** Above every id that the function has had so far. */
  limit: number
  argumentCount: number
  /** Its blocks and instructions in the order of the text. Its arguments are 1 to `argumentCount`. */
  order: readonly number[]
}

/** A function at one moment. Text that is not LLVM IR, such as machine IR, has an empty `order`. */
export interface Version {
  code: Code
  ids: Ids
}

/** Further lines of an instruction are indented more, or close a `switch`. */
const STARTS_INSTRUCTION = / {2}(?:[^ \]]| {2}#)/y

export const isLlvmIr = ({ ids }: Version): boolean => ids.order.length > 0

/**
 * A function in LLVM's layout, exactly as written, with its tokens and with the id of each line and local. It needs no
 * module. Without `ids`, the locals are counted from 1.
 */
export function readVersion(text: string, ids: Ids | null = null): Version {
  const code = highlight(Buffer.from(text))
  const { tokens, lineIds } = code
  const lines = new Lines(code)
  let line = 0
  while (line < lines.count - 1 && lines.startsWith(line, ';')) line++
  if (!lines.startsWith(line, 'define ')) return { code, ids: { limit: ids?.limit ?? 1, argumentCount: 0, order: [] } }

  const ownAddress = `blockaddress(${/@(?:"[^"]*"|[^(]*)/.exec(lines.text(line))?.[0]}, `
  const names = new LocalNames(lines)
  let argumentCount = 0
  let numbered = 0
  for (let token = lines.firstToken(line); token < lines.endToken(line); token += TOKEN_SIZE) {
    if (lines.kind(token) !== TokenKind.Local || argumentCount === ids?.argumentCount) continue
    names.define(token, ++argumentCount)
    if (lines.tokenText(token) === `%${numbered}`) numbered++
  }
  const order: number[] = []
  const next = (): number => {
    const id = ids ? (ids.order[order.length] ?? 0) : argumentCount + order.length + 1
    order.push(id)
    return id
  }
  // An entry block without a name has no line.
  if (++line < lines.count && lines.startsWith(line, ' ')) names.defineNumber(numbered, -next())

  for (; line < lines.count; line++) {
    const token = lines.firstToken(line)
    const kind = token < lines.endToken(line) ? lines.kind(token) : null
    STARTS_INSTRUCTION.lastIndex = lines.start(line)
    if (!lines.startsWith(line, ' ')) {
      if (kind === TokenKind.Label) names.define(token, -(lineIds[line] = next()))
    } else if (!STARTS_INSTRUCTION.test(code.text)) lineIds[line] = lineIds[line - 1]
    else {
      lineIds[line] = next()
      if (kind === TokenKind.Local) names.define(token, lineIds[line])
    }
  }

  for (let token = 0; token < tokens.length; token += TOKEN_SIZE) {
    const kind = lines.kind(token)
    const isAddressed = kind === TokenKind.NamedType && code.text.endsWith(ownAddress, lines.tokenStart(token))
    if (kind !== TokenKind.Local && kind !== TokenKind.Label && !isAddressed) continue
    const id = names.find(token)
    tokens[token + 3] = Math.abs(id)
    if (id < 0) tokens[token + 2] = TokenKind.Label
  }
  return { code, ids: ids ?? { limit: argumentCount + order.length + 1, argumentCount, order } }
}

/** From a local's name to its id, which is negated for a block. Most locals are numbered, and those need no string. */
class LocalNames {
  private readonly named = new Map<string, number>()
  private readonly numbered: number[] = []

  constructor(private readonly lines: Lines) {}

  define(token: number, id: number): void {
    const number = this.lines.numberIn(token)
    if (number >= 0) this.defineNumber(number, id)
    else this.named.set(this.lines.nameIn(token), id)
  }

  defineNumber(number: number, id: number): void {
    this.numbered[number] = id
  }

  find(token: number): number {
    const number = this.lines.numberIn(token)
    return (number >= 0 ? this.numbered[number] : this.named.get(this.lines.nameIn(token))) ?? 0
  }
}
