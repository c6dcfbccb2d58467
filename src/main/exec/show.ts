/** Values as people read them. */
import type { Module } from '../ir/module'
import { isSoftFloat } from '../ir/semantics/soft-float'
import type { Type } from '../ir/types'
import { typeText } from '../text/printer/type'
import { isList, Pointer, Poison, Undef, type Datum } from './datum'
import { fromNumber, realOf, toNumber } from './floats'
import { decimal } from './library/format'
import { Life, NOWHERE } from './memory/allocation'

/** Such as `i32 -9`, `i1 true` or `i8 poison`. */
export function showTyped(module: Module, type: Type, datum: Datum | null, most = Infinity): string {
  return datum === null ? 'void' : `${typeText(module, type)} ${show(type, datum, most)}`
}

/** Of a vector, array or struct, it shows the first `most` members. */
export function show(type: Type, datum: Datum, most = 8): string {
  if (isList(datum)) {
    const members = datum.slice(0, most).map((member, at) => show(type.member(at) as Type, member, most))
    const [open, close] = type.kind === 'vector' ? '<>' : type.kind === 'array' ? '[]' : '{}'
    return `${open}${members.join(', ')}${datum.length > most ? ', …' : ''}${close}`
  }
  if (datum instanceof Poison) return 'poison'
  if (datum instanceof Undef) return `${show(type, datum.value)} (undef)`
  if (datum instanceof Pointer) return showPointer(datum)
  if (type.isFloat) return showFloat(type, datum)
  return type.bits === 1 ? String(datum !== 0n) : String(datum)
}

function showPointer({ address, owner }: Pointer): string {
  if (owner === NOWHERE) return address === 0n ? 'null' : `0x${address.toString(16)}`
  const offset = BigInt.asIntN(64, address - BigInt(owner.start))
  const place = offset === 0n ? owner.label : `${owner.label}${offset > 0n ? '+' : ''}${offset}`
  return owner.life === Life.Released ? `${place} (dangling)` : place
}

/** With the fewest digits that give the same bits back. */
function showFloat(type: Type, bits: bigint): string {
  if (!isSoftFloat(type)) return `0x${bits.toString(16)}`
  const real = realOf(type, bits)
  const sign = real.negative ? '-' : ''
  if (real.kind !== 'finite') return sign + real.kind.slice(0, 3)
  if (type.bits > 64) return sign + decimal(real, 'g', type.bits > 80 ? 36 : 21)
  const number = toNumber(type, bits)
  let digits = 1
  while (digits < 17 && number !== 0 && fromNumber(type, Number(number.toPrecision(digits))) !== bits) digits++
  const text = String(Math.abs(Number(number.toPrecision(digits))))
  return sign + (/^\d+$/.test(text) ? `${text}.0` : text)
}
