import type { Name } from '../../ir/atoms'
import type { UseListOrder } from '../../ir/module'
import type { Value } from '../../ir/value'
import { Token } from '../lexer'
import type { Reader } from './reader'

/** The indices that follow the subject of `uselistorder` or `uselistorder_bb`. */
export function parseUseListOrder(r: Reader, value: Value, label: Name, offset: number): UseListOrder {
  r.expect(Token.Comma)
  const { start } = r
  const indices = r.list(Token.OpenBrace, Token.CloseBrace, () => r.unsigned())
  if (new Set(indices).size < indices.length || indices.some((index) => index >= indices.length)) {
    r.fail(`expected each index below ${indices.length} once`, start)
  }
  if (indices.every((index, position) => index === position)) r.fail('expected indices that change the order', start)
  return { value, label, indices, offset }
}
