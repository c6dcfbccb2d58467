import { parseLayoutString, type Alignments, type LayoutRules, type PointerRule } from './layout-string'
import type { Module } from './module'
import { layoutOfTriple } from './triple-layouts'
import type { Type } from './types'

/** Sizes and offsets are in bytes. Those of a scalable type are to be multiplied by `vscale`. */
export interface TypeLayout extends Alignments {
  /** The width of a value, without padding at its end. */
  bits: number
  /** What a store may overwrite. */
  storeSize: number
  /** The allocation size: the distance between two elements of an array. */
  size: number
  scalable: boolean
  /** Of a struct's fields. */
  offsets: readonly number[]
}

export const alignTo = (offset: number, align: number): number => Math.ceil(offset / align) * align

const layouts = new WeakMap<Module, DataLayout>()

export function layoutOf(module: Module): DataLayout {
  let layout = layouts.get(module)
  if (!layout) layouts.set(module, (layout = new DataLayout(module)))
  return layout
}

export class DataLayout {
  /** What the reader should be told where the layout is not the module's own, but assumed from its triple. */
  readonly assumption: string | null = null
  /** What is wrong with the module's layout string. Every type's layout is then unknown. */
  readonly error: string | null = null
  private readonly rules: LayoutRules
  private readonly known = new Map<Type, TypeLayout | null>()

  constructor(private readonly module: Module) {
    const [written, triple] = [module.dataLayout, module.triple].map((atom) => (atom ? module.atoms.text(atom) : ''))
    const assumed = written ? null : layoutOfTriple(triple)
    if (!written && triple) {
      const source = assumed ? `that of ${triple} is` : `that of ${triple} is not known, so LLVM's defaults are`
      this.assumption = `The module has no data layout; ${source} assumed.`
    }
    try {
      this.rules = parseLayoutString(assumed ?? written)
    } catch (error) {
      this.error = (error as Error).message
      this.rules = parseLayoutString('')
    }
  }

  get bigEndian(): boolean {
    return this.rules.bigEndian
  }

  get allocaAddressSpace(): number {
    return this.rules.allocaAddressSpace
  }

  pointer(addressSpace: number): PointerRule {
    return this.rules.pointers.get(addressSpace) ?? this.pointer(0)
  }

  /** Null where it is unknown: the type is unsized, missing, contains itself, or is too large to count exactly. */
  of(type: Type): TypeLayout | null {
    const { known } = this
    if (this.error) return null
    // A type is null from when it is entered until its parts are done, which is also the answer for a cycle.
    const pending = known.has(type) ? [] : [{ type, isEntered: false }]
    for (let step; (step = pending.pop());) {
      if (step.isEntered) known.set(step.type, this.compute(step.type))
      else if (!known.has(step.type)) {
        known.set(step.type, null)
        pending.push({ type: step.type, isEntered: true })
        for (const part of this.parts(step.type)) pending.push({ type: part, isEntered: false })
      }
    }
    return known.get(type) ?? null
  }

  private parts(type: Type): readonly Type[] {
    if (type.kind === 'target') return [representation(this.module, type)]
    return type.isAggregate || type.kind === 'vector' ? type.subtypes : []
  }

  private compute(type: Type): TypeLayout | null {
    const parts = this.parts(type).map((part) => this.known.get(part))
    if (type.opaque || !parts.every((part) => !!part)) return null
    const { f: floats, v: vectors } = this.rules.scalars
    switch (type.kind) {
      case 'integer':
        return sized(type.bits, this.integerAlignments(type.bits))
      case 'pointer':
        return sized(this.pointer(type.addressSpace).bits, this.pointer(type.addressSpace))
      case 'array':
        return sized(type.count * parts[0].size * 8, parts[0], parts[0].scalable)
      case 'vector':
        return listedOrNatural(type.count * parts[0].bits, vectors, type.scalable)
      case 'struct':
        return this.struct(parts, type.packed)
      case 'target':
        return parts[0]
      case 'x86_mmx':
        return listedOrNatural(64, vectors)
      case 'x86_amx':
        return sized(8192, { align: 64, preferredAlign: 64 })
      default:
        return type.isFloat ? listedOrNatural(type.bits, floats) : null
    }
  }

  /** Those of the narrowest listed integer that is wide enough, or else of the widest. */
  private integerAlignments(bits: number): Alignments {
    const listed = [...this.rules.scalars.i].sort(([a], [b]) => a - b)
    return (listed.find(([width]) => width >= bits) ?? listed[listed.length - 1])[1]
  }

  private struct(fields: readonly TypeLayout[], packed: boolean): TypeLayout | null {
    const scalable = fields.some((field) => field.scalable)
    if (scalable && !fields.every((field) => field.scalable)) return null
    let end = 0
    let align = 1
    const offsets = fields.map((field) => {
      const offset = packed ? end : alignTo(end, field.align)
      end = offset + field.size
      if (!packed) align = Math.max(align, field.align)
      return offset
    })
    const { aggregate } = this.rules
    const alignments = {
      align: packed ? 1 : Math.max(align, aggregate.align),
      preferredAlign: Math.max(align, aggregate.preferredAlign),
    }
    return sized(alignTo(end, align) * 8, alignments, scalable, offsets)
  }
}

function sized(bits: number, alignments: Alignments, scalable = false, offsets: number[] = []): TypeLayout | null {
  const { align, preferredAlign } = alignments
  const storeSize = Math.ceil(bits / 8)
  const size = alignTo(storeSize, align)
  return Number.isSafeInteger(size) ? { bits, storeSize, size, align, preferredAlign, scalable, offsets } : null
}

/** A float or vector of a width that the layout does not list is aligned to its size, rounded up to a power of two. */
function listedOrNatural(bits: number, listed: ReadonlyMap<number, Alignments>, scalable = false): TypeLayout | null {
  let align = 1
  while (align * 8 < bits) align *= 2
  return sized(bits, listed.get(bits) ?? { align, preferredAlign: align }, scalable)
}

/** The type whose layout a target type has; `void` for one that has none. */
function representation({ atoms, types }: Module, type: Type): Type {
  const name = atoms.nameText(type.name)
  const [first = 0, size = 0, align = 0] = type.integers.map(Number)
  switch (name) {
    case 'aarch64.svcount':
      return types.vector(types.i1, 16, true)
    case 'riscv.vector.tuple':
      return types.vector(types.i8, Math.max(type.subtypes.at(0)?.count ?? 0, 8) * first, true)
    case 'amdgcn.named.barrier':
      return types.vector(types.i32, 4)
    case 'spirv.Padding':
    case 'dx.Padding':
      return types.array(types.i8, first)
    case 'spirv.Type':
      return size && align ? types.array(types.integer(align * 8), Math.floor(size / align)) : types.i32
    case 'spirv.IntegralConstant':
    case 'spirv.Literal':
      return types.void
    default:
      return /^(spirv|dx)\./.test(name) ? types.ptr : types.void
  }
}
