/** Values by their types in the source, as the debug information gives those. */
import type { RunValue } from '../../../shared/run'
import type { Datum, Pointer } from '../../exec/datum'
import type { Machine } from '../../exec/machine'
import { decode } from '../../exec/memory/access'
import type { Metadata } from '../../ir/metadata'
import { unsigned } from '../../ir/semantics/integer'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import { runValue } from './values'

export const UNKNOWN: RunValue = { text: 'not known here', flaw: null, pointee: null }

const QUALIFIERS = /^DW_TAG_(typedef|(const|volatile|restrict|atomic)_type)$/
const POINTERS = /^DW_TAG_(pointer|(rvalue_)?reference)_type$/
/** Types can form a cycle. */
const LONGEST_CHAIN = 32
const SHOWN_DEPTH = 2
const SHOWN_MEMBERS = 8

export class SourceTypes {
  private readonly metadata: Metadata

  constructor(private readonly m: Machine) {
    this.metadata = m.module.metadata
  }

  name(type: Value, depth = 0): string {
    const own = this.text(type, 'name')
    if (own || depth > LONGEST_CHAIN || !this.metadata.kind(type)) return own || 'void'
    const base = this.name(this.metadata.field(type, 'baseType'), depth + 1)
    const word = this.text(type, 'tag').replace(/^DW_TAG_|_type$/g, '')
    if (POINTERS.test(this.text(type, 'tag'))) return `${base} ${word === 'pointer' ? '*' : '&'}`
    return word === 'array' ? `${base}[]` : QUALIFIERS.test(this.text(type, 'tag')) ? `${base} ${word}` : word
  }

  ofValue(type: Value, irType: Type, datum: Datum): RunValue {
    const value = runValue(this.m, irType, datum)
    if (typeof datum !== 'bigint' || irType.isFloat) return value
    const bare = this.bare(type)
    const isSame = (enumerator: Value): boolean =>
      unsigned(irType.bits, BigInt(this.text(enumerator, 'value')) - datum) === 0n
    const named = this.text(bare, 'tag') === 'DW_TAG_enumeration_type' && this.elements(bare).find(isSame)
    if (named) return { ...value, text: this.text(named, 'name') }
    const encoding = this.text(bare, 'encoding')
    if (encoding === 'DW_ATE_boolean') return { ...value, text: String(datum !== 0n) }
    return /unsigned|UTF/.test(encoding) ? { ...value, text: String(unsigned(irType.bits, datum)) } : value
  }

  inMemory(type: Value, pointer: Pointer, depth = 0): RunValue {
    const { m } = this
    const bare = this.bare(type)
    const tag = this.text(bare, 'tag')
    const bits = Number(this.text(bare, 'size'))
    const object = m.memory.objectOf(pointer)
    const address = Number(pointer.address)
    if (address < object.start || address + bits / 8 > object.readEnd) return UNKNOWN
    if (/array|structure|class|union/.test(tag)) {
      const members = depth < SHOWN_DEPTH ? this.members(bare, pointer, depth + 1) : ['…']
      const text = members.length > SHOWN_MEMBERS ? [...members.slice(0, SHOWN_MEMBERS), '…'] : members
      return { ...runValue(m, m.module.types.ptr, pointer), text: `{${text.join(', ')}}` }
    }
    const { types } = m.module
    const isFloat = this.text(bare, 'encoding') === 'DW_ATE_float'
    const scalar = POINTERS.test(tag)
      ? types.ptr
      : isFloat
        ? types.keyword({ 32: 'float', 64: 'double' }[bits] ?? '')
        : bits > 0 && bits <= 128 && types.integer(bits)
    if (!scalar) return UNKNOWN
    const value = this.ofValue(type, scalar, decode(m, scalar, address))
    return value.flaw === 'undef' ? { ...value, text: 'uninitialised' } : value
  }

  /** One more than are shown, at most. */
  private members(type: Value, pointer: Pointer, depth: number): string[] {
    if (this.text(type, 'tag') === 'DW_TAG_array_type') {
      const element = this.metadata.field(type, 'baseType')
      const [size, stride] = [type, this.bare(element)].map((each) => Number(this.text(each, 'size')) / 8)
      const length = Math.min(size / stride || 0, SHOWN_MEMBERS + 1)
      return Array.from({ length }, (_, at) => this.inMemory(element, pointer.plus(at * stride), depth).text)
    }
    const fields = this.elements(type).filter(
      (each) => this.text(each, 'tag') === 'DW_TAG_member' && !this.text(each, 'flags').includes('Static'),
    )
    return fields.slice(0, SHOWN_MEMBERS + 1).map((field) => {
      const offset = Number(this.text(field, 'offset')) / 8
      const isPlain = Number.isInteger(offset) && !this.text(field, 'flags').includes('BitField')
      const { text } = isPlain
        ? this.inMemory(this.metadata.field(field, 'baseType'), pointer.plus(offset), depth)
        : UNKNOWN
      return `${this.text(field, 'name')} = ${text}`
    })
  }

  private elements(type: Value): Value[] {
    const list = this.metadata.field(type, 'elements')
    return this.metadata.kind(list) ? this.metadata.operands(list) : []
  }

  private bare(type: Value): Value {
    let bare = type
    for (let count = 0; count < LONGEST_CHAIN && QUALIFIERS.test(this.text(bare, 'tag')); count++)
      bare = this.metadata.field(bare, 'baseType')
    return bare
  }

  private text(node: Value, field: string): string {
    return this.metadata.text(this.metadata.field(node, field)) ?? ''
  }
}
