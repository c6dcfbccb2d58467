import { TokenKind } from '../../../shared/model/code'
import type { Atom, Name } from '../../ir/atoms'
import type { Body } from '../../ir/body'
import type { Module } from '../../ir/module'
import { Op } from '../../ir/opcodes'
import { Column } from '../../ir/rows'
import type { Value } from '../../ir/value'
import { byteClass, Char, Token } from '../lexer'
import { Output } from './output'

const IN_STRING = byteClass(/[ !#-[\]-~]/)
const IN_BARE_NAME = byteClass(/[-\w.]/)
const IN_METADATA_NAME = byteClass(/[-\w.$]/)
const LOCAL_KINDS: Partial<Record<Op, TokenKind>> = { [Op.Block]: TokenKind.Label, [Op.Missing]: TokenKind.Missing }
const HEX_DIGITS = Buffer.from('0123456789ABCDEF')

/** By local: the `Name` that it is printed with, which for an unnamed one is its number. A damaged module keeps those written. */
export function localNumbers(body: Body): Int32Array {
  const names = new Int32Array(body.idLimit)
  const { rows, module } = body
  if (module.damaged) return names.map((_, local) => body.name(local))
  let next = 0
  const visit = (local: Value): void => {
    const name = rows.get(local, Column.Name)
    if (name > 0) names[local] = name
    else if (rows.get(local, Column.Type) !== module.types.void.id) names[local] = ~next++
  }
  for (let argument = 1; argument <= body.argumentCount; argument++) visit(argument)
  for (let block = body.entry; block; block = body.next(block)) {
    visit(block)
    for (let inst = body.first(block); inst; inst = body.next(inst)) visit(inst)
  }
  return names
}

export interface ValueSpan {
  value: Value
  start: number
  end: number
}

/** An output that knows a module, and how IR writes its names and strings. */
export class Printer extends Output {
  /** The function whose locals are being printed. */
  body: Body | null = null
  /** While it is set, takes the place of each operand that is printed. */
  valueSpans: ValueSpan[] | null = null
  private names: Int32Array | null = null
  private readonly blockNames = new Map<Body, Map<Name, Name>>()

  constructor(readonly module: Module) {
    super()
  }

  enter(body: Body | null): this {
    this.body = body
    this.names = null
    return this
  }

  keyword(word: string): void {
    this.token(TokenKind.Keyword, word)
  }

  /** A keyword and the space after it; nothing for an empty one. */
  leading(word: string): void {
    if (word === '') return
    this.keyword(word)
    this.byte(Char.Space)
  }

  /** A space and a keyword; nothing for an empty one. */
  trailing(word: string): void {
    if (word === '') return
    this.byte(Char.Space)
    this.keyword(word)
  }

  comma(): void {
    const buffer = this.reserve(2)
    buffer[this.length++] = Token.Comma
    buffer[this.length++] = Char.Space
  }

  /** With commas between the items. */
  list<Item>(items: readonly Item[], print: (item: Item, index: number) => void): void {
    for (let index = 0; index < items.length; index++) {
      if (index > 0) this.comma()
      print(items[index], index)
    }
  }

  integer(integer: number | bigint): void {
    const start = this.length
    if (typeof integer === 'number') this.number(integer)
    else this.text(String(integer))
    this.mark(TokenKind.Number, start)
  }

  string(atom: Atom, prefix = ''): void {
    const start = this.length
    this.text(prefix)
    this.quoted(atom)
    this.mark(TokenKind.String, start)
  }

  /** A sigil and a name, as one token. */
  named(kind: TokenKind, sigil: Char, name: Name): void {
    const start = this.length
    this.byte(sigil)
    this.name(name)
    this.mark(kind, start)
  }

  /** `%x`; or, without the sigil, a block's label. The one place that writes a local's name. */
  local(local: Value, withSigil = true): void {
    const body = this.body as Body
    const start = this.length
    const name = body.name(local)
    if (withSigil) this.byte(Char.Percent)
    this.name(name > 0 ? name : (this.names ??= localNumbers(body))[local])
    if (this.notesTokens) this.mark(LOCAL_KINDS[body.opcode(local)] ?? TokenKind.Local, start, local)
  }

  /** The block that the input called `label`, in any function. */
  blockLabel(body: Body | null, label: Name): void {
    let names = body && this.blockNames.get(body)
    if (body && label < 0 && !names) {
      const numbers = localNumbers(body)
      names = new Map(body.blocks().map((block) => [body.name(block), numbers[block]]))
      this.blockNames.set(body, names)
    }
    this.named(TokenKind.Label, Char.Percent, names?.get(label) ?? label)
  }

  /** `!name`, which is escaped and never quoted. */
  metadataName(atom: Atom): void {
    const start = this.length
    this.byte(Char.Bang)
    const first = this.module.atoms.pool[this.module.atoms.start(atom)]
    const startsWithDigit = first >= Char.Zero && first <= Char.Nine
    if (startsWithDigit) this.text(`\\${first.toString(16)}`)
    this.escaped(atom, IN_METADATA_NAME, Number(startsWithDigit))
    this.mark(TokenKind.Metadata, start)
  }

  /** An atom's bytes as they are. Each of its lines is a token. */
  verbatim(kind: TokenKind, atom: Atom): void {
    const { atoms } = this.module
    const { pool } = atoms
    let start = this.length
    for (let at = atoms.start(atom), end = atoms.end(atom); at < end; at++) {
      if (pool[at] !== Char.Newline) this.byte(pool[at])
      else {
        this.mark(kind, start)
        this.newline()
        start = this.length
      }
    }
    this.mark(kind, start)
  }

  private name(name: Name): void {
    if (name < 0) return this.number(~name)
    if (name === 0) return this.text('""')
    const { atoms } = this.module
    const { pool } = atoms
    const start = atoms.start(name)
    const end = atoms.end(name)
    const buffer = this.reserve(end - start)
    let at = this.length
    let isBare = pool[start] < Char.Zero || pool[start] > Char.Nine ? 1 : 0
    for (let from = start; from < end; from++) isBare &= IN_BARE_NAME[(buffer[at++] = pool[from])]
    if (isBare) this.length = at
    else this.quoted(name)
  }

  private quoted(atom: Atom): void {
    this.byte(Char.Quote)
    this.escaped(atom, IN_STRING, 0)
    this.byte(Char.Quote)
  }

  private escaped(atom: Atom, plain: Uint8Array, skip: number): void {
    const { atoms } = this.module
    const { pool } = atoms
    const buffer = this.reserve(atoms.length(atom) * 3)
    let at = this.length
    for (let from = atoms.start(atom) + skip, end = atoms.end(atom); from < end; from++) {
      const byte = pool[from]
      if (plain[byte]) buffer[at++] = byte
      else {
        buffer[at++] = Char.Backslash
        if (byte === Char.Backslash) buffer[at++] = byte
        else {
          buffer[at++] = HEX_DIGITS[byte >> 4]
          buffer[at++] = HEX_DIGITS[byte & 15]
        }
      }
    }
    this.length = at
  }
}
