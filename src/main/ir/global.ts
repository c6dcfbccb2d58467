import type { Atom, Name } from './atoms'
import type { AttributeSet, Signature } from './attributes'
import type { Body } from './body'
import type { AttachmentList } from './metadata'
import type { Type } from './types'
import type { Value } from './value'

/** `missing` is a global that is used and never declared. */
export type GlobalKind = 'variable' | 'function' | 'alias' | 'ifunc' | 'missing'

/** The words that may start a global's definition, by the property that holds them, in the order they are written. */
// prettier-ignore
export const GLOBAL_WORDS = {
  linkage: [
    'external', 'private', 'internal', 'available_externally', 'linkonce', 'linkonce_odr', 'weak', 'weak_odr', 'common',
    'appending', 'extern_weak',
  ],
  preemption: ['dso_preemptable', 'dso_local'],
  visibility: ['default', 'hidden', 'protected'],
  dllStorage: ['', 'dllimport', 'dllexport'],
} as const

type Choice<Property extends keyof typeof GLOBAL_WORDS> = (typeof GLOBAL_WORDS)[Property][number]

export const COMDAT_KINDS = ['any', 'exactmatch', 'largest', 'nodeduplicate', 'samesize'] as const

export interface Comdat {
  name: Atom
  /** Null while it is used and not defined. */
  selection: (typeof COMDAT_KINDS)[number] | null
  offset: number
}

const NONE: readonly never[] = []

/** A global variable, function, alias or ifunc. */
export class Global {
  kind: GlobalKind = 'missing'
  /** What it holds: for a function, the function type. */
  valueType: Type
  linkage: Choice<'linkage'> = 'external'
  preemption: Choice<'preemption'> = 'dso_preemptable'
  visibility: Choice<'visibility'> = 'default'
  dllStorage: Choice<'dllStorage'> = ''
  threadLocal: '' | 'generaldynamic' | 'localdynamic' | 'initialexec' | 'localexec' = ''
  unnamedAddress: '' | 'unnamed_addr' | 'local_unnamed_addr' = ''
  section: Atom = 0
  partition: Atom = 0
  comdat: Comdat | null = null
  /** In bytes; 0 where none is given. */
  alignment = 0
  attachments: AttachmentList = 0
  /** Its line, as written, where that could not be read. */
  unreadable: Atom = 0

  /** A variable's initializer, an alias's aliasee or an ifunc's resolver. */
  initializer: Value = 0
  isConstant = false
  externallyInitialized = false
  codeModel: Atom = 0
  /** Such as `no_sanitize_address`. */
  sanitizers: readonly string[] = NONE
  /** Of a variable. */
  attributes: AttributeSet | null = null

  /** Of a function. */
  signature: Signature | null = null
  /** An intrinsic that is called without a declaration, as LLVM allows from version 19. It is not printed. */
  implicit = false
  collector: Atom = 0
  prefix: Value = 0
  prologue: Value = 0
  personality: Value = 0
  /** The blocks that a `blockaddress` names. Complete once the whole module is decoded. */
  addressTaken: Name[] = []
  private code: Body | (() => Body) | null = null

  constructor(
    readonly value: Value,
    public name: Name,
    /** The pointer that `@name` is. */
    public type: Type,
    /** Where it is defined or, while it is missing, first used. */
    public offset: number,
  ) {
    this.valueType = type
  }

  get hasBody(): boolean {
    return this.code !== null
  }

  /** Decoded when first asked for. Only for a function that `hasBody`. */
  get body(): Body {
    if (typeof this.code === 'function') this.code = this.code()
    if (!this.code) throw new Error('a declaration has no body')
    return this.code
  }

  /** Takes a body, a way to decode one, or null to leave a declaration. */
  setBody(code: Body | (() => Body) | null): void {
    this.code = code
  }

  get isDeclaration(): boolean {
    return this.kind === 'function' ? !this.hasBody : this.initializer === 0
  }

  get hasLocalLinkage(): boolean {
    return this.linkage === 'private' || this.linkage === 'internal'
  }

  /** Whether the linker may choose a definition that does something else. */
  get hasInterposableLinkage(): boolean {
    return ['weak', 'linkonce', 'common', 'extern_weak'].includes(this.linkage)
  }
}
