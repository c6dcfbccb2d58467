import type { Attribute, AttributeInfo, AttributeSet } from '../../ir/attributes'
import { Token } from '../lexer'
import { MAX_ATTRIBUTES } from '../limits'
import type { Reader } from './reader'
import { parseType } from './type'

/** Any attributes that come next. Whether each belongs there is for the verifier to say. */
export function parseAttributes(r: Reader): AttributeSet {
  let set = r.module.attributes.none
  for (let attribute; (attribute = parseAttribute(r)); set = set.with(attribute)) {
    if (set.list.length === MAX_ATTRIBUTES) r.fail(`more attributes than the limit of ${MAX_ATTRIBUTES}`)
  }
  return set
}

function parseAttribute(r: Reader): Attribute | null {
  const { attributes } = r.module
  if (r.at(Token.AttributeGroup)) return attributes.group(r.take(Token.AttributeGroup, ''))
  if (r.at(Token.String)) {
    const strings = [r.string()]
    if (r.eat(Token.Equals)) strings.push(r.string())
    return attributes.attribute('"', [], null, strings)
  }
  const { text, attribute, attributeInfo } = r.word
  if (!attributeInfo) return null
  r.next()
  const isBare = attributeInfo.form === 'flag' || (text === 'uwtable' && !r.at(Token.OpenParen))
  return isBare ? attribute : parseArguments(r, text, attributeInfo)
}

function parseArguments(r: Reader, name: string, { form, vocabulary }: AttributeInfo): Attribute {
  const { attributes } = r.module
  if (name === 'align' || name === 'alignstack') {
    // Written `align 8`, `align(8)` or, in a group, `align=8`.
    r.eat(Token.Equals)
    const bytes = r.at(Token.OpenParen) ? r.inParens(() => r.alignment()) : r.alignment()
    return attributes.attribute(name, [String(bytes)])
  }
  if (form === 'type')
    return attributes.attribute(
      name,
      [],
      r.inParens(() => parseType(r)),
    )
  if (form === 'string') return attributes.attribute(name, [], null, [r.inParens(() => r.string())])
  if (form === 'range') {
    return r.inParens(() => {
      const type = parseType(r)
      return attributes.attribute(name, parseBounds(r), type)
    })
  }
  const { start } = r
  const args = r.list(Token.OpenParen, Token.CloseParen, () => {
    if (form === 'words') return parseWords(r, vocabulary)
    return form === 'ranges' ? `(${r.inParens(() => parseBounds(r)).join(', ')})` : String(r.wideUnsigned(64))
  })
  if (args.length === 0) r.fail(`${name} needs an argument`, start)
  return attributes.attribute(name, args)
}

function parseBounds(r: Reader): string[] {
  const lower = r.integer()
  r.expect(Token.Comma)
  return [String(lower), String(r.integer())]
}

/** Such as `argmem: read` or `nan inf`; `nofpclass` also takes a mask. */
function parseWords(r: Reader, vocabulary: readonly string[]): string {
  if (vocabulary.includes('nan') && r.at(Token.Integer)) return String(r.unsigned(10))
  const words: string[] = []
  do {
    let word = r.text()
    if (!vocabulary.includes(word) && !vocabulary.includes(`${word}:`)) r.expected(`one of ${vocabulary.join(' ')}`)
    r.next()
    if (!vocabulary.includes(word)) {
      r.expect(Token.Colon)
      word += ':'
    }
    words.push(word)
  } while (words.at(-1)?.endsWith(':') || (vocabulary.includes('nan') && r.at(Token.Word)))
  return words.join(' ')
}

/** Empty for the C convention. */
export function parseConvention(r: Reader): string {
  const { text, isConvention } = r.word
  if (!isConvention) return ''
  r.next()
  if (text === 'riscv_vls_cc' && r.at(Token.OpenParen)) return `${text}(${r.inParens(() => r.unsigned())})`
  const convention = text === 'cc' ? `cc${r.unsigned()}` : text
  return convention === 'ccc' || convention === 'cc0' ? '' : convention
}
