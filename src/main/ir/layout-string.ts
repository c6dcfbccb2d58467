/** Reads the string of `target datalayout`, as LLVM 14 to 22 write it. */

/** In bytes. */
export interface Alignments {
  align: number
  /** What an `alloca` or a global gets when it names no alignment. */
  preferredAlign: number
}

export interface PointerRule extends Alignments {
  bits: number
  /** The width in which a GEP computes its offset. */
  indexBits: number
}

export interface LayoutRules {
  bigEndian: boolean
  /** By address space. One that has no rule follows address space 0. */
  pointers: Map<number, PointerRule>
  /** By the letter of the kind (integer, float, vector), then by width. */
  scalars: Record<'i' | 'f' | 'v', Map<number, Alignments>>
  aggregate: Alignments
  /** The address spaces whose pointers have no stable integer value. */
  nonIntegral: Set<number>
  /** Where stack slots live. */
  allocaAddressSpace: number
}

const DEFAULTS = 'e-p:64:64-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0:64'

/** LLVM's defaults, overridden by `text`. Throws an error that names the part that is wrong. */
export function parseLayoutString(text: string): LayoutRules {
  const rules: LayoutRules = {
    bigEndian: false,
    pointers: new Map(),
    scalars: { i: new Map(), f: new Map(), v: new Map() },
    aggregate: { align: 1, preferredAlign: 1 },
    nonIntegral: new Set(),
    allocaAddressSpace: 0,
  }
  for (const part of (text ? `${DEFAULTS}-${text}` : DEFAULTS).split('-')) {
    try {
      applyPart(rules, part)
    } catch (cause) {
      throw new Error(`invalid data layout at '${part}': ${(cause as Error).message}`, { cause })
    }
  }
  return rules
}

function applyPart(rules: LayoutRules, part: string): void {
  const letter = part.charAt(0)
  const [head, ...fields] = part.slice(1).split(':')
  switch (letter) {
    case 'e':
    case 'E':
      demand(part === letter, 'nothing may follow the byte order')
      rules.bigEndian = letter === 'E'
      return
    case 'p':
      return applyPointer(rules, head, fields)
    case 'i':
    case 'f':
    case 'v':
      demand(fields.length === 1 || fields.length === 2, `expected ${letter}<size>:<abi>[:<preferred>]`)
      rules.scalars[letter].set(width(head), alignments(fields))
      return demand(letter !== 'i' || width(head) !== 8 || alignments(fields).align === 1, 'i8 must be 8-bit aligned')
    case 'a':
      demand(/^0*$/.test(head) && (fields.length === 1 || fields.length === 2), 'expected a:<abi>[:<preferred>]')
      rules.aggregate = alignments(fields.map((field) => (field === '0' ? '8' : field)))
      return
    case 'n':
      if (head !== 'i') return [head, ...fields].forEach(width)
      demand(fields.length > 0, 'expected ni:<address space>')
      for (const field of fields) markNonIntegral(rules, addressSpace(field))
      return
    case 'S':
      return void (part === 'S0' || alignment(part.slice(1)))
    case 'F':
      demand(/^F[in]/.test(part), "expected 'Fi' or 'Fn'")
      return void alignment(part.slice(2))
    case 'A':
      rules.allocaAddressSpace = addressSpace(part.slice(1))
      return
    case 'P':
    case 'G':
      return void addressSpace(part.slice(1))
    case 'm':
      return demand(/^m:[elmoxwa]$/.test(part), 'unknown mangling')
    default:
      // LLVM still accepts `s`, and ignores it.
      return demand(letter === 's', part ? `unknown specifier '${letter}'` : 'a specification is empty')
  }
}

function applyPointer(rules: LayoutRules, head: string, fields: string[]): void {
  const match = /^([ue]*)(\d*)(?:\([^()]+\))?$/.exec(head)
  demand(match && fields.length >= 2 && fields.length <= 4, 'expected p[<space>]:<size>:<abi>[:<preferred>[:<index>]]')
  const space = addressSpace(match[2] || '0')
  const bits = width(fields[0])
  const indexBits = width(fields.at(3) ?? fields[0])
  demand(indexBits <= bits, 'the index is wider than the pointer')
  rules.pointers.set(space, { bits, indexBits, ...alignments(fields.slice(1, 3)) })
  if (match[1]) markNonIntegral(rules, space)
}

function markNonIntegral(rules: LayoutRules, space: number): void {
  demand(space !== 0, 'address space 0 cannot be non-integral')
  rules.nonIntegral.add(space)
}

function alignments([abi, preferred = abi]: string[]): Alignments {
  const [align, preferredAlign] = [alignment(abi), alignment(preferred)]
  demand(preferredAlign >= align, 'the preferred alignment is less than the ABI alignment')
  return { align, preferredAlign }
}

function alignment(text: string): number {
  const bits = integer(text, 16, 'an alignment')
  demand(bits >= 8 && (bits & (bits - 1)) === 0, 'an alignment must be 8 times a power of two')
  return bits / 8
}

function width(text: string): number {
  const bits = integer(text, 24, 'a size')
  demand(bits > 0, 'a size cannot be zero')
  return bits
}

const addressSpace = (text: string): number => integer(text, 24, 'an address space')

function integer(text: string, bits: number, what: string): number {
  demand(/^\d+$/.test(text) && Number(text) < 2 ** bits, `${what} must be a ${bits}-bit integer`)
  return Number(text)
}

function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(message)
}
