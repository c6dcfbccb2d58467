/** Keeping a top-level entity that cannot be read: as written, and with its name still defined. */
import type { Global } from '../../ir/global'
import { NodeState } from '../../ir/metadata'
import { NODE_KIND_NAMES } from '../../ir/node-kinds'
import { Tag, tagged, type Value } from '../../ir/value'
import { Token } from '../lexer'
import type { Parameter } from './body'
import { KEYWORD_ENTITIES } from './entity'
import { declareGlobal } from './global'
import type { Reader } from './reader'

const NAMED_ENTITIES = [
  Token.Global,
  Token.Local,
  Token.Comdat,
  Token.MetadataName,
  Token.MetadataNumber,
  Token.SummaryNumber,
]
const FOOTER_ENTITIES = [Token.MetadataName, Token.MetadataNumber, Token.SummaryNumber]

export function startsEntity(r: Reader): boolean {
  if (NAMED_ENTITIES.includes(r.kind)) return r.peekByte() === Token.Equals
  const { text } = r.word
  return r.at(Token.End) || text === 'define' || text === 'declare' || KEYWORD_ENTITIES.has(text)
}

/** Moves to the next line that starts an entity, and gives the end of the text before it. */
function skipEntity(r: Reader, start: number): number {
  let end = r.hasGivenUp ? r.bytes.length : start
  do {
    end = r.lineEnd(Math.max(end, r.start))
    r.seek(end)
  } while (!startsEntity(r) || (r.at(Token.Local) && !isTypeDefinition(r)))
  return end
}

function isTypeDefinition(r: Reader): boolean {
  return /^\s*=\s*type\b/.test(r.bytes.toString('latin1', r.end, r.end + 80))
}

export function keepNodeAsText(r: Reader, node: Value, start: number): void {
  r.seek(start)
  const text = tagged(Tag.String, r.verbatim(start, skipEntity(r, start)))
  r.module.metadata.define(node, NODE_KIND_NAMES.indexOf('Unreadable'), NodeState.Distinct, [text], 0, 1)
}

/** If the entity is a function with a body, the reader is left at its `{`, and the function is given back. */
export function keepEntityAsText(r: Reader, start: number): { global: Global; parameters: Parameter[] } | null {
  const { module } = r
  r.seek(start)
  const isFooter = FOOTER_ENTITIES.includes(r.kind) || r.atWord('attributes')
  const isDefinition = r.atWord('define')
  const global = claimName(r, start)
  const parameters = global && isDefinition ? scanParameters(r) : null
  if (global && parameters) {
    global.unreadable = r.verbatim(start, r.start)
    return { global, parameters }
  }
  r.seek(start)
  const text = r.verbatim(start, skipEntity(r, start))
  if (global) global.unreadable = text
  else module.unreadable.push({ section: isFooter ? 'footer' : 'header', text })
  return null
}

/** Marks the entity's name as defined, so that its uses raise no further errors. Gives the global, if it is one. */
function claimName(r: Reader, start: number): Global | null {
  const { module } = r
  if (r.at(Token.Local) && isTypeDefinition(r)) module.types.named(r.value, start).unreadable = true
  const kind = r.atWord('define') || r.atWord('declare') ? 'function' : 'variable'
  const lineEnd = r.lineEnd(start)
  while (kind === 'function' && r.start < lineEnd && !r.at(Token.Global)) r.next()
  if (!r.at(Token.Global) || r.start > lineEnd) return null
  const last = module.globals.at(-1)
  if (last?.offset === start) return last
  return module.isDeclared(r.value) ? null : declareGlobal(r, r.value, kind, module.types.unknown, start)
}

/** The names that end the items of a parameter list, if a `{` ends its line; their types show where they are used. */
function scanParameters(r: Reader): Parameter[] | null {
  const parameters: Parameter[] = []
  const lineEnd = r.lineEnd(r.start)
  for (let depth = 0, isInList = true; r.start < lineEnd; r.next()) {
    const after = r.peekByte()
    if (r.at(Token.OpenBrace) && depth === 0 && /^\s*(;|$)/.test(r.bytes.toString('latin1', r.end, lineEnd)))
      return parameters
    if ([Token.OpenParen, Token.OpenBrace, Token.OpenBracket].includes(r.kind)) depth++
    else if ([Token.CloseParen, Token.CloseBrace, Token.CloseBracket].includes(r.kind)) isInList &&= --depth > 0
    else if (r.at(Token.Local) && isInList && depth === 1 && (after === Token.Comma || after === Token.CloseParen)) {
      parameters.push({ name: r.value, type: r.module.types.unknown, offset: r.start })
    }
    if (!isInList) depth = 0
  }
  return null
}
