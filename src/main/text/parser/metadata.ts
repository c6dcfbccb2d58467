import type { Atom } from '../../ir/atoms'
import { INLINE, NodeState, type AttachmentList } from '../../ir/metadata'
import { FIELD_WORDS, NODE_KIND_NAMES, NODE_KINDS, type FieldInfo } from '../../ir/node-kinds'
import { Index, NULL_METADATA, Tag, tagged, type Value } from '../../ir/value'
import { Token } from '../lexer'
import { parseConstant } from './constant'
import type { Reader } from './reader'
import { parseType } from './type'

const TUPLE = NODE_KIND_NAMES.indexOf('Tuple')
const EXPRESSION = NODE_KIND_NAMES.indexOf('DIExpression')

/** A node: `!12`, or one written in place. */
export function parseNode(r: Reader): Value {
  const { metadata } = r.module
  if (r.at(Token.MetadataNumber)) {
    const node = metadata.numbered(r.value, r.start)
    r.next()
    return node
  }
  const { start } = r
  r.enter()
  const base = r.top
  const kind = parseContents(r)
  r.leave()
  const node = metadata.allocate(INLINE, start)
  defineFromStack(r, node, kind, NodeState.Uniqued, base)
  return node
}

/** What follows `!12 =`. */
export function parseNodeDefinition(r: Reader, node: Value): void {
  const state = r.eatWord('distinct') ? NodeState.Distinct : NodeState.Uniqued
  const base = r.top
  defineFromStack(r, node, parseContents(r), state, base)
}

function defineFromStack(r: Reader, node: Value, kind: number, state: NodeState, base: number): void {
  r.module.metadata.define(node, kind, state, r.stack, base, r.top)
  r.top = base
}

/** `!kind !12`, added to a list. */
export function parseAttachment(r: Reader, list: AttachmentList): AttachmentList {
  const kind = r.take(Token.MetadataName, 'an attachment such as !dbg')
  return r.module.metadata.attach(list, kind, parseNode(r))
}

export const atMetadata = (r: Reader): boolean =>
  r.at(Token.MetadataNumber) || r.at(Token.MetadataName) || r.at(Token.Bang)

/** A node, a string or a constant. */
export function parseMetadata(r: Reader): Value {
  if (r.at(Token.Bang) && r.peekByte() !== Token.OpenBrace) {
    r.next()
    return tagged(Tag.String, r.string())
  }
  if (atMetadata(r)) return parseNode(r)
  if (r.word.type?.kind === 'metadata') r.fail("write metadata here without the word 'metadata'")
  return parseConstant(r, parseType(r))
}

const parseNullable = (r: Reader): Value => (r.eatWord('null') ? NULL_METADATA : parseMetadata(r))

/** Pushes a node's operands, and gives its kind. */
function parseContents(r: Reader): number {
  if (r.eat(Token.Bang)) {
    pushElements(r)
    return TUPLE
  }
  const kind = r.at(Token.MetadataName) ? r.words.get(r.value).nodeKind : -1
  if (kind < 0) r.expected('a metadata node')
  const { start } = r
  r.next()
  r.expect(Token.OpenParen)
  if (kind === EXPRESSION) pushExpression(r)
  else pushFields(r, kind, start)
  r.expect(Token.CloseParen)
  return kind
}

function pushElements(r: Reader): void {
  r.expect(Token.OpenBrace)
  if (!r.at(Token.CloseBrace)) {
    do r.push(parseNullable(r))
    while (r.eat(Token.Comma))
  }
  r.expect(Token.CloseBrace)
}

function pushExpression(r: Reader): void {
  if (r.at(Token.CloseParen)) return
  do r.push(/^DW_(OP|ATE)_/.test(r.word.text) ? literal(r.take(Token.Word, '')) : number(r, r.wideUnsigned(64)))
  while (r.eat(Token.Comma))
}

function pushFields(r: Reader, kind: number, start: number): void {
  const { name, fields } = NODE_KINDS[kind]
  const labels = r.words.fieldLabels(kind)
  const base = r.top
  for (let position = 0; position < fields.length; position++) r.push(0)
  if (!r.at(Token.CloseParen)) {
    do {
      let position = r.at(Token.Label) ? 0 : labels.length
      while (position < labels.length && labels[position] !== r.value) position++
      if (position === labels.length) r.expected(`a field of ${name}`)
      if (r.stack[base + position] !== 0) r.fail(`the field '${fields[position].name}' is given twice`)
      r.next()
      const value = parseField(r, fields[position])
      r.stack[base + position] = value
    } while (r.eat(Token.Comma))
  }
  for (let position = 0; position < fields.length && r.at(Token.CloseParen); position++) {
    if (fields[position].required && r.stack[base + position] === 0)
      r.fail(`${name} needs the field '${fields[position].name}'`, start)
  }
}

const literal = (atom: Atom): Value => tagged(Tag.Literal, atom)

function number(r: Reader, integer: bigint): Value {
  return integer >= 0 && integer < Index.Limit
    ? tagged(Tag.Number, Number(integer))
    : literal(r.atoms.intern(String(integer)))
}

function parseField(r: Reader, field: FieldInfo): Value {
  if (r.at(Token.Integer) && field.bits > 0 && r.value >> Math.min(field.bits, Index.Bits) === 0) {
    return tagged(Tag.Number, r.take(Token.Integer, ''))
  }
  if (r.at(Token.MetadataNumber) && field.takesNode) return parseNode(r)
  switch (field.type) {
    case 'node':
      return parseNullable(r)
    case 'string':
      return tagged(Tag.String, r.string())
    case 'bool':
      if (!r.atWord('true') && !r.atWord('false')) r.expected("'true' or 'false'")
      return literal(r.take(Token.Word, ''))
    case 'signed':
      return number(r, r.integer())
    case 'bound':
      return r.peekInteger() === null ? parseNullable(r) : number(r, signed64(r))
    case 'size':
      return r.peekInteger() === null ? parseNullable(r) : number(r, r.wideUnsigned(64))
    case 'list': {
      const { start, top: base } = r
      r.enter()
      pushElements(r)
      r.leave()
      const list = r.module.metadata.allocate(INLINE, start)
      defineFromStack(r, list, TUPLE, NodeState.Uniqued, base)
      return list
    }
    default:
      return field.type.startsWith('u') ? number(r, r.wideUnsigned(field.bits)) : parseKeywords(r, field)
  }
}

function signed64(r: Reader): bigint {
  const integer = r.peekInteger() ?? 0n
  if (BigInt.asIntN(64, integer) !== integer) r.expected('a signed 64-bit integer')
  return r.integer()
}

/** One keyword or number; for flags, several with `|` between them. */
function parseKeywords(r: Reader, { type, bits }: FieldInfo): Value {
  const words: string[] = []
  do {
    const { text } = r.word
    const isKeyword = FIELD_WORDS[type]?.includes(text) ?? text.startsWith(type)
    if (!isKeyword && r.peekInteger() === null) r.expected(FIELD_WORDS[type]?.join(', ') ?? `a ${type}… keyword`)
    if (isKeyword && words.length === 0 && r.peekByte() !== Token.Bar) return literal(r.take(Token.Word, ''))
    words.push(isKeyword ? text : String(r.wideUnsigned(bits)))
    if (isKeyword) r.next()
  } while (type.endsWith('Flag') && r.eat(Token.Bar))
  return literal(r.atoms.intern(words.join(' | ')))
}
