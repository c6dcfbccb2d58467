import { TOKEN_SIZE, TokenKind, type Code } from '../../../shared/code'
import { Lines } from '../../diff/lines'
import type { Ids } from '../../store/ids'
import { highlight } from '../../text/highlight'

/** Further lines of an instruction are indented more, or close a `switch`. */
const STARTS_INSTRUCTION = /^ {2}(?:[^ \]]| {2}#)/

/** A stored function, exactly as stored, with its tokens and with the id of each line and local. It needs no module. */
export function functionCode(text: string, { order, argumentCount }: Ids): Code {
  const code = highlight(Buffer.from(text))
  const { tokens, lineIds } = code
  const lines = new Lines(code)
  const idsByName = new Map<string, number>()
  const blocks = new Set([order[0]])

  let line = 0
  while (line < lines.count - 1 && lines.text(line).startsWith(';')) line++
  let numbered = 0
  for (
    let token = lines.firstToken(line);
    token < lines.endToken(line) && idsByName.size < argumentCount;
    token += TOKEN_SIZE
  ) {
    if (lines.kind(token) !== TokenKind.Local) continue
    idsByName.set(lines.tokenText(token), idsByName.size + 1)
    if (lines.tokenText(token) === `%${numbered}`) numbered++
  }
  let next = 0
  // An entry block without a name has no line.
  if (++line < lines.count && lines.text(line).startsWith(' ')) idsByName.set(`%${numbered}`, order[next++])

  for (; line < lines.count; line++) {
    const start = text.slice(lines.start(line), lines.start(line) + 5)
    const token = lines.firstToken(line)
    const kind = token < lines.endToken(line) ? lines.kind(token) : null
    if (start.startsWith(' ') && !STARTS_INSTRUCTION.test(start)) lineIds[line] = lineIds[line - 1]
    else if (start.startsWith(' ') || kind === TokenKind.Label) {
      const id = (lineIds[line] = order[next++] ?? 0)
      if (kind === TokenKind.Label) {
        blocks.add((tokens[token + 3] = id))
        idsByName.set(`%${lines.tokenText(token)}`, id)
      } else if (kind === TokenKind.Local) idsByName.set(lines.tokenText(token), id)
    }
  }

  for (let token = 0; token < tokens.length; token += TOKEN_SIZE) {
    const kind = lines.kind(token)
    if (kind !== TokenKind.Local && (kind !== TokenKind.Label || lines.local(token) !== 0)) continue
    const id = (tokens[token + 3] = idsByName.get(lines.tokenText(token)) ?? 0)
    if (blocks.has(id)) tokens[token + 2] = TokenKind.Label
  }
  return code
}
