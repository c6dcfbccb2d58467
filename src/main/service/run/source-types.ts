/** Values by their types in the source, as the debug information gives those. */
import type { RunValue } from '../../../shared/model/run'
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
    const scalar = this.scalarOf(bare)
    if (!scalar) return UNKNOWN
    const value = this.ofValue(type, scalar, decode(m, scalar, address))
    return value.flaw === 'undef' ? { ...value, text: 'uninitialised' } : value
  }

  /** 0 unless it is a pointer to something that has a size. */
  pointee(type: Value): Value {
    const bare = this.bare(type)
    const base = POINTERS.test(this.text(bare, 'tag')) ? this.metadata.field(bare, 'baseType') : 0
    return this.size(base) > 0 ? base : 0
  }

  /** In bytes. */
  size(type: Value): number {
    return Number(this.text(this.bare(type), 'size')) / 8
  }

  /** The IR type with its layout: a scalar, or the struct that is named after it. */
  irTypeOf(type: Value): Type | null {
    const { m } = this
    const bare = this.bare(type)
    if (!/array|structure|class|union/.test(this.text(bare, 'tag'))) return this.scalarOf(bare)
    const name = this.text(bare, 'name') || this.text(type, 'name')
    const namesakes = ['struct', 'class'].map((kind) => m.module.types.find(m.module.atoms.intern(`${kind}.${name}`)))
    return namesakes.find((each) => each?.subtypes.length && m.layoutOf(each).size === this.size(type)) ?? null
  }

  /** The way to the scalar that is exactly these bytes, such as `[2].x`, and its type. */
  memberAt(root: Value, start: number, size: number): { path: string; type: string } | null {
    let [type, offset, path] = [root, start, '']
    for (let depth = 0; depth < LONGEST_CHAIN; depth++) {
      const bare = this.bare(type)
      const tag = this.text(bare, 'tag')
      if (tag === 'DW_TAG_array_type') {
        type = this.metadata.field(bare, 'baseType')
        const counts = this.elements(bare).map((range) => Number(this.text(range, 'count')))
        for (const at of counts.keys()) {
          const stride = counts.slice(at + 1).reduce((product, count) => product * count, this.size(type))
          path += `[${Math.floor(offset / stride)}]`
          offset %= stride
        }
      } else if (/structure|class/.test(tag)) {
        const member = this.elements(bare).findLast((each) => {
          const inside = offset - Number(this.text(each, 'offset')) / 8
          const isData =
            /member|inheritance/.test(this.text(each, 'tag')) && !/Static|BitField/.test(this.text(each, 'flags'))
          return isData && inside >= 0 && inside < this.size(this.metadata.field(each, 'baseType'))
        })
        if (!member) return null
        path += this.text(member, 'name') && `.${this.text(member, 'name')}`
        offset -= Number(this.text(member, 'offset')) / 8
        type = this.metadata.field(member, 'baseType')
      } else return offset === 0 && this.size(type) === size ? { path, type: this.name(type) } : null
    }
    return null
  }

  private scalarOf(bare: Value): Type | null {
    const { types } = this.m.module
    const bits = Number(this.text(bare, 'size'))
    if (POINTERS.test(this.text(bare, 'tag'))) return types.ptr
    if (this.text(bare, 'encoding') === 'DW_ATE_float') return types.keyword({ 32: 'float', 64: 'double' }[bits] ?? '')
    return bits > 0 && bits <= 128 ? types.integer(bits) : null
  }

  /** One more than are shown, at most. */
  private members(type: Value, pointer: Pointer, depth: number): string[] {
    if (this.text(type, 'tag') === 'DW_TAG_array_type') {
      const element = this.metadata.field(type, 'baseType')
      const [size, stride] = [type, this.bare(element)].map((each) => Number(this.text(each, 'size')) / 8)
      const length = Math.min(size / stride || 0, SHOWN_MEMBERS + 1)
      return Array.from({ length }, (_, at) => this.inMemory(element, pointer.plus(at * stride), depth).text)
    }
    return this.fields(type).map(({ field, offset }) => {
      const isPlain = Number.isInteger(offset) && !this.text(field, 'flags').includes('BitField')
      const { text } = isPlain
        ? this.inMemory(this.metadata.field(field, 'baseType'), pointer.plus(offset), depth)
        : UNKNOWN
      return `${this.text(field, 'name')} = ${text}`
    })
  }

  /** The first data members, with those of the base classes in their place. A virtual base has no fixed offset. */
  private fields(type: Value): { field: Value; offset: number }[] {
    const found: { field: Value; offset: number }[] = []
    let basesLeft = LONGEST_CHAIN
    const visit = (owner: Value, start: number): void => {
      for (const field of this.elements(owner)) {
        const [tag, flags] = [this.text(field, 'tag'), this.text(field, 'flags')]
        const offset = start + Number(this.text(field, 'offset')) / 8
        if (/Static|Virtual/.test(flags)) continue
        if (tag === 'DW_TAG_member') found.push({ field, offset })
        else if (tag === 'DW_TAG_inheritance' && basesLeft-- > 0)
          visit(this.bare(this.metadata.field(field, 'baseType')), offset)
      }
    }
    visit(type, 0)
    return found.slice(0, SHOWN_MEMBERS + 1)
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
