/** The meaning of `getelementptr`. */
import { counted } from '../../shared/display/format'
import { gepSteps, type Gep } from '../ir/gep'
import { Flag, type Flags } from '../ir/opcodes'
import { signed, unsigned } from '../ir/semantics/integer'
import type { Type } from '../ir/types'
import { laneWise, type Context } from './context'
import { Pointer, type Datum, type Known, type Lane } from './datum'
import { NOWHERE } from './memory/allocation'
import { unsupported } from './outcome'

/** What one index adds: `stride` times its value or, for a struct's field, `offset`. */
export interface GepTerm {
  stride: number
  offset: bigint | null
}

export function gepTermsOf(cx: Context, gep: Gep): GepTerm[] {
  return gepSteps(cx.module, gep).map(({ container, stride, offset, scalable }) => {
    if (scalable && offset !== 0n) unsupported('getelementptr over a scalable type')
    if (container === 'struct' ? offset === null : stride === null && offset !== 0n) {
      unsupported('getelementptr over a type whose size is unknown or not whole bytes')
    }
    return { stride: stride ?? 0, offset: container === 'struct' ? offset : null }
  })
}

/** `types` and `operands` start with those of the base. */
export function elementAddress(
  cx: Context,
  flags: Flags,
  terms: readonly GepTerm[],
  types: readonly Type[],
  operands: readonly Datum[],
): Datum {
  return laneWise(operands, (lanes) =>
    cx.strictly<Known>(lanes, (base, ...indices) =>
      advance(cx, flags, terms, types, base as Pointer, indices as bigint[]),
    ),
  )
}

function advance(
  cx: Context,
  flags: Flags,
  terms: readonly GepTerm[],
  types: readonly Type[],
  base: Pointer,
  indices: bigint[],
): Lane {
  const { addressSpace } = types[0].scalar
  const bits = cx.layout.pointer(addressSpace).indexBits
  const { owner } = base
  const signedFlag = flags & Flag.InBounds ? 'inbounds' : flags & Flag.Nusw ? 'nusw' : ''
  const fitsSigned = (integer: bigint): boolean => signed(bits, integer) === integer
  const fitsUnsigned = (integer: bigint): boolean => unsigned(bits, integer) === integer
  const start = unsigned(bits, base.address)
  const visited = [start]
  let address = start
  let total = 0n
  for (const [position, { stride, offset }] of terms.entries()) {
    const index = offset ?? indices[position]
    const scale = offset === null ? BigInt(stride) : 1n
    const step = signed(bits, index) * scale
    total += step
    if (signedFlag && !(fitsSigned(index) && fitsSigned(step) && fitsSigned(total) && fitsUnsigned(address + step))) {
      return cx.poison(`adding ${index} × ${scale} bytes wraps around, which ${signedFlag} rules out`, signedFlag)
    }
    const asUnsigned =
      types[position + 1].scalar.bits > bits ? unsigned(types[position + 1].scalar.bits, index) : unsigned(bits, index)
    if (flags & Flag.Nuw && !(fitsUnsigned(asUnsigned) && fitsUnsigned(address + asUnsigned * scale))) {
      return cx.poison(`adding ${index} × ${scale} bytes wraps around as unsigned, which nuw rules out`, 'nuw')
    }
    visited.push((address = unsigned(bits, address + step)))
  }
  if (flags & Flag.InBounds && visited.some((each) => each !== start)) {
    if (owner === NOWHERE && start === 0n && addressSpace === 0 && !cx.site?.routine.isNullValid) {
      return cx.poison('it adds an offset to a null pointer, which inbounds rules out', 'inbounds')
    }
    const outside = owner.isOpaque ? undefined : visited.find((each) => each < owner.start || each > owner.end)
    if (outside !== undefined) {
      const place = `offset ${signed(bits, outside - BigInt(owner.start))} is outside ${owner.name}`
      return cx.poison(`${place}, which has ${counted(owner.size, 'byte')}, and inbounds rules that out`, 'inbounds')
    }
  }
  return new Pointer(base.address - start + address, base.provenance)
}
