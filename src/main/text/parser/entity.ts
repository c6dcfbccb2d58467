/** The top-level entities other than globals and metadata nodes. */
import { COMDAT_KINDS } from '../../ir/global'
import type { SummaryItem } from '../../ir/module'
import { Token } from '../lexer'
import { parseAttributes } from './attributes'
import { parseGlobalReference, parseTypedConstant } from './constant'
import { comdatNamed } from './global'
import { parseNode } from './metadata'
import type { Reader } from './reader'
import { atStructBody, layoutAddressSpace, parseStructBody, parseType } from './type'
import { parseUseListOrder } from './use-list-order'

export function parseTypeDefinition(r: Reader): void {
  const { start } = r
  const { types } = r.module
  const name = r.take(Token.Local, '')
  r.expect(Token.Equals)
  r.expectWord('type')
  const known = types.find(name)
  if (known && !known.missing) r.fail(`the type %${r.atoms.nameText(name)} is defined twice`, start)
  if (!r.atWord('opaque') && !atStructBody(r)) {
    const aliased = parseType(r)
    if (types.find(name)) r.fail('only a struct can be used before its definition', start)
    return types.alias(name, aliased)
  }
  const type = types.named(name, start)
  const body = r.eatWord('opaque') ? null : parseStructBody(r)
  type.missing = false
  type.opaque = body === null
  type.offset = start
  type.subtypes = body?.fields ?? []
  type.packed = body?.packed ?? false
  types.definitions.push(type)
}

export function parseComdat(r: Reader): void {
  const { start, module } = r
  const comdat = comdatNamed(r, r.take(Token.Comdat, ''), start)
  r.expect(Token.Equals)
  r.expectWord('comdat')
  if (comdat.selection) r.fail(`the comdat $${r.atoms.nameText(comdat.name)} is defined twice`, start)
  comdat.selection = r.expectOneOf(COMDAT_KINDS)
  comdat.offset = start
  // The map keeps the order of the definitions.
  module.comdats.delete(comdat.name)
  module.comdats.set(comdat.name, comdat)
}

/** A name that is given twice has the nodes of both. */
export function parseNamedMetadata(r: Reader): void {
  const { named } = r.module.metadata
  const name = r.take(Token.MetadataName, '')
  r.expect(Token.Equals)
  r.expect(Token.Bang)
  const nodes = r.list(Token.OpenBrace, Token.CloseBrace, () => {
    const isExpression = r.at(Token.MetadataName) && r.words.get(r.value).text === 'DIExpression'
    return r.at(Token.MetadataNumber) || isExpression ? parseNode(r) : r.expected('a node such as !0')
  })
  const earlier = named.get(name)
  if (earlier) for (const node of nodes) earlier.nodes.push(node)
  else named.set(name, { nodes })
}

/** Each of these starts with its key, which has been read. */
export const KEYWORD_ENTITIES: ReadonlyMap<string, (r: Reader, start: number) => void> = new Map([
  ['source_filename', parseSourceFilename],
  ['target', parseTarget],
  ['module', parseAssembly],
  ['attributes', parseAttributeGroup],
  ['uselistorder', parseGlobalOrder],
  ['uselistorder_bb', parseBlockOrder],
])

function parseSourceFilename(r: Reader): void {
  r.expect(Token.Equals)
  r.module.sourceFilename = r.string()
}

function parseTarget(r: Reader): void {
  const { module } = r
  const property = r.expectOneOf(['triple', 'datalayout'])
  r.expect(Token.Equals)
  if (property === 'triple') module.triple = r.string()
  else {
    module.dataLayoutOffset = r.start
    module.dataLayout = r.string()
    module.programAddressSpace = layoutAddressSpace(r, 'P') ?? 0
  }
}

function parseAssembly(r: Reader): void {
  r.expectWord('asm')
  r.module.assembly.push(r.string())
}

/** A number that is given twice has the attributes of both. */
function parseAttributeGroup(r: Reader, start: number): void {
  const { attributes } = r.module
  const number = r.take(Token.AttributeGroup, 'a group such as #0')
  r.expect(Token.Equals)
  r.expect(Token.OpenBrace)
  const set = parseAttributes(r)
  if (!r.eat(Token.CloseBrace)) r.expected("an attribute or '}'")
  if (set.list.length === 0) r.fail('an attribute group cannot be empty', start)
  if (set.list.some(({ name }) => name === '#')) r.fail('an attribute group cannot hold another', start)
  attributes.groups.set(
    number,
    attributes.setOf([...new Set([...(attributes.groups.get(number)?.list ?? []), ...set.list])]),
  )
}

function parseGlobalOrder(r: Reader, start: number): void {
  r.module.useListOrders.push(parseUseListOrder(r, parseTypedConstant(r), 0, start))
}

function parseBlockOrder(r: Reader, start: number): void {
  const global = parseGlobalReference(r, r.module.types.unknown)
  r.expect(Token.Comma)
  if (!r.at(Token.Local) || r.value <= 0) r.expected('a block that has a name')
  r.module.useListOrders.push(parseUseListOrder(r, global.value, r.take(Token.Local, ''), start))
}

const SUMMARY_LISTS = ['module', 'gv', 'typeid', 'typeidCompatibleVTable']

/** `^0 = module: (…)` */
export function parseSummaryEntry(r: Reader): void {
  const number = r.take(Token.SummaryNumber, '')
  r.expect(Token.Equals)
  if (!r.at(Token.Label) && r.peekByte() !== Token.Colon) r.expected("a summary entry such as 'gv:'")
  const { start } = r
  const item = parseSummaryItem(r)
  const isCount = item.label === 'flags' || item.label === 'blockcount'
  if (isCount ? !/^\d+$/.test(item.words.join()) : !item.list || !SUMMARY_LISTS.includes(item.label ?? '')) {
    r.fail(`expected flags or blockcount with a number, or ${SUMMARY_LISTS.join(', ')} with a list`, start)
  }
  r.module.summary.push({ number, item })
}

function parseSummaryItem(r: Reader): SummaryItem {
  const item: SummaryItem = { label: null, words: [], list: null }
  const takeText = (): string => {
    const text = r.text()
    r.next()
    return text
  }
  if (r.at(Token.Label)) item.label = takeText().slice(0, -1)
  else if (r.at(Token.Word) && r.peekByte() === Token.Colon) {
    item.label = takeText()
    r.next()
  }
  if (r.at(Token.OpenParen) || r.at(Token.OpenBracket)) {
    const close = r.at(Token.OpenParen) ? Token.CloseParen : Token.CloseBracket
    r.enter()
    item.list = {
      brackets: close === Token.CloseParen ? '()' : '[]',
      items: r.list(r.kind, close, () => parseSummaryItem(r)),
    }
    r.leave()
    return item
  }
  if (r.atWord('readonly') || r.atWord('writeonly')) item.words.push(takeText())
  if (![Token.Word, Token.String, Token.Integer, Token.LongInteger, Token.SummaryNumber].includes(r.kind))
    r.expected('a value')
  item.words.push(takeText())
  return item
}
