import type { Atom } from '../ir/atoms'
import { ATTRIBUTES, type Attribute, type AttributeInfo } from '../ir/attributes'
import type { Module } from '../ir/module'
import { NODE_KIND_NAMES, NODE_KINDS } from '../ir/node-kinds'
import { FLAG_WORDS, Op, OPCODES, type Flags } from '../ir/opcodes'
import { IdMap } from '../ir/tables'
import type { Type } from '../ir/types'
import { MAX_INTEGER_BITS } from './limits'

/** Every calling convention of LLVM 14 to 22 that has a name. */
const CONVENTIONS = new Set(
  `ccc fastcc coldcc tailcc anyregcc ghccc graalcc swiftcc swifttailcc cxx_fast_tlscc cfguard_checkcc webkit_jscc hhvmcc
  hhvm_ccc preserve_mostcc preserve_allcc preserve_nonecc intel_ocl_bicc win64cc x86_64_sysvcc x86_stdcallcc
  x86_fastcallcc x86_thiscallcc x86_vectorcallcc x86_regcallcc x86_intrcc arm_apcscc arm_aapcscc arm_aapcs_vfpcc
  aarch64_vector_pcs aarch64_sve_vector_pcs aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x1
  aarch64_sme_preservemost_from_x2 msp430_intrcc avr_intrcc avr_signalcc m68k_rtdcc riscv_vector_cc riscv_vls_cc
  ptx_kernel ptx_device spir_kernel spir_func amdgpu_vs amdgpu_ls amdgpu_hs amdgpu_es amdgpu_gs amdgpu_ps amdgpu_cs
  amdgpu_cs_chain amdgpu_cs_chain_preserve amdgpu_kernel amdgpu_gfx amdgpu_gfx_whole_wave cheriot_compartmentcallcc
  cheriot_compartmentcalleecc cheriot_librarycallcc`.split(/\s+/),
)

const OPCODE_BY_NAME = new Map<string, Op>(OPCODES.map(({ name }, opcode) => [name, opcode]))

/** All that the tables say about a word, looked up once for each distinct word. */
export interface Word {
  text: string
  opcode: Op
  flags: Flags
  type: Type | null
  attributeInfo: AttributeInfo | null
  /** The attribute that the word is by itself. */
  attribute: Attribute | null
  isConvention: boolean
  /** An index into `NODE_KINDS`, or −1. */
  nodeKind: number
}

export class Words {
  /** The word of a token that is none. */
  readonly none: Word
  private readonly all: Word[]
  private readonly labels = new Array<readonly Atom[] | undefined>(NODE_KINDS.length)
  private readonly byAtom = new IdMap()

  constructor(readonly module: Module) {
    this.none = this.describe('')
    this.all = [this.none]
  }

  get(atom: Atom): Word {
    return this.all[this.byAtom.get(atom) || this.add(atom)]
  }

  /** The atom of each field's name, for a kind of node. */
  fieldLabels(kind: number): readonly Atom[] {
    return (this.labels[kind] ??= NODE_KINDS[kind].fields.map(({ name }) => this.module.atoms.intern(name)))
  }

  private add(atom: Atom): number {
    // A property key is an internalised string, which compares with a literal by address.
    const [text] = Object.keys({ __proto__: null, [this.module.atoms.text(atom)]: 0 })
    this.byAtom.set(atom, this.all.length)
    return this.all.push(this.describe(text)) - 1
  }

  private describe(text: string): Word {
    const attributeInfo = ATTRIBUTES.get(text) ?? null
    return {
      text,
      opcode: OPCODE_BY_NAME.get(text) ?? Op.None,
      flags: FLAG_WORDS.get(text) ?? 0,
      type: this.typeNamed(text),
      attributeInfo,
      attribute: attributeInfo && this.module.attributes.attribute(text),
      isConvention: CONVENTIONS.has(text) || /^cc\d*$/.test(text),
      nodeKind: /^(DI|Generic)/.test(text) ? NODE_KIND_NAMES.findIndex((name) => name === text) : -1,
    }
  }

  private typeNamed(text: string): Type | null {
    const { types } = this.module
    const bits = /^i\d+$/.test(text) ? Number(text.slice(1)) : 0
    if (bits > 0 && bits <= MAX_INTEGER_BITS) return types.integer(bits)
    return text === 'ptr' ? types.ptr : types.keyword(text)
  }
}
