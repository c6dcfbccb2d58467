import type { Target } from '../../shared/api'
import type { Description } from '../../shared/api/reading'
import { TokenKind, type Code } from '../../shared/model/code'
import { meaningOf } from './meanings'
import type { Token } from '../../shared/display/tokens'

export type LookUp = (target: Target) => Promise<Description | null>

const WORDS: TokenKind[] = [TokenKind.Keyword, TokenKind.Opcode, TokenKind.Attribute, TokenKind.Number]

/** What a hover says of a token: the engine's word on a name or a type, and the meaning of anything else. */
export async function describeToken(code: Code, token: Token, lookUp: LookUp): Promise<Description | null> {
  const { start, end, kind, target } = token
  const text = code.text.slice(start, end)
  const subject = target ?? (kind === TokenKind.Type ? text : null)
  // Where the engine cannot tell, as for machine IR, there is no hover.
  if (subject !== null) return lookUp(subject).catch(() => null)
  const meaning =
    WORDS.includes(kind) && meaningOf(text, code.text.slice(code.text.lastIndexOf('\n', start) + 1, start))
  return meaning ? { text, facts: [{ label: 'Means', value: meaning }], layout: null, expansions: [] } : null
}
