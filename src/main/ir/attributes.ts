import type { Atom } from './atoms'
import type { Type } from './types'

export const enum AttributePlace {
  Function = 1,
  Parameter = 2,
  Return = 4,
  Value = Parameter | Return,
  Any = Function | Value,
}

/** What follows an attribute's name. */
export type AttributeForm =
  | 'flag'
  /** `byval(T)` */
  | 'type'
  /** `allocsize(0, 1)`; `align 8` too. */
  | 'integers'
  /** `memory(read, argmem: write)`, from a vocabulary. */
  | 'words'
  /** `allockind("alloc")` */
  | 'string'
  /** `range(i8 0, 2)` */
  | 'range'
  /** `initializes((0, 4), (8, 12))` */
  | 'ranges'

export interface AttributeInfo {
  form: AttributeForm
  /** A set of `AttributePlace`s. */
  places: number
  /** The words of the `words` form; a label ends in a colon. */
  vocabulary: readonly string[]
}

const group = (names: string, places: number, form: AttributeForm = 'flag', words = ''): [string, AttributeInfo][] =>
  names.split(/\s+/).map((name) => [name, { form, places, vocabulary: words.split(' ') }])

/** Every attribute of LLVM 14 to 22. */
export const ATTRIBUTES: ReadonlyMap<string, AttributeInfo> = new Map([
  ...group(
    `alwaysinline argmemonly builtin cold convergent coro_elide_safe coro_only_destroy_when_complete
    disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable inaccessiblemem_or_argmemonly
    inaccessiblememonly inlinehint jumptable minsize mustprogress naked nobuiltin nocallback nocf_check
    nocreateundeforpoison nodivergencesource noduplicate noimplicitfloat noinline nomerge nonlazybind noprofile norecurse
    noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing
    optnone optsize presplitcoroutine returns_twice safestack sanitize_address sanitize_alloc_token sanitize_hwaddress
    sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking
    sanitize_thread sanitize_type shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong
    strictfp willreturn`,
    AttributePlace.Function,
  ),
  ...group(
    'allocalign allocptr dead_on_return dead_on_unwind immarg nest nocapture returned swiftasync swifterror swiftself writable',
    AttributePlace.Parameter,
  ),
  ...group('inreg noalias noext nonnull noundef signext zeroext', AttributePlace.Value),
  ...group('nofree readnone readonly writeonly', AttributePlace.Function | AttributePlace.Parameter),
  ...group('byref byval elementtype inalloca sret', AttributePlace.Parameter, 'type'),
  ...group('preallocated', AttributePlace.Function | AttributePlace.Parameter, 'type'),
  ...group('align alignstack', AttributePlace.Any, 'integers'),
  ...group('dereferenceable dereferenceable_or_null', AttributePlace.Value, 'integers'),
  ...group('allocsize vscale_range', AttributePlace.Function, 'integers'),
  ...group('allockind', AttributePlace.Function, 'string'),
  ...group('range', AttributePlace.Value, 'range'),
  ...group('initializes', AttributePlace.Parameter, 'ranges'),
  ...group('uwtable', AttributePlace.Function, 'words', 'sync async'),
  ...group(
    'memory',
    AttributePlace.Function,
    'words',
    'none read write readwrite argmem: inaccessiblemem: errnomem: target_mem0: target_mem1:',
  ),
  ...group(
    'captures',
    AttributePlace.Parameter,
    'words',
    'none address address_is_null provenance read_provenance ret:',
  ),
  ...group(
    'nofpclass',
    AttributePlace.Value,
    'words',
    'all nan snan qnan inf ninf pinf norm nnorm pnorm sub nsub psub zero nzero pzero',
  ),
])

/** Interned. */
export interface Attribute {
  /** A key of `ATTRIBUTES`; or `#` for a reference to a group, or `"` for a string attribute. */
  readonly name: string
  /** The items in its parentheses, such as `argmem: read`; for a group, its number. */
  readonly args: readonly string[]
  readonly type: Type | null
  /** A string attribute's key and, if it has one, its value; or the argument of the `string` form. */
  readonly strings: readonly Atom[]
}

/** Interned, and in the order written. */
export class AttributeSet {
  private extensions: Map<Attribute, AttributeSet> | null = null

  constructor(readonly list: readonly Attribute[]) {}

  with(attribute: Attribute): AttributeSet {
    this.extensions ??= new Map()
    let extended = this.extensions.get(attribute)
    if (!extended) this.extensions.set(attribute, (extended = new AttributeSet([...this.list, attribute])))
    return extended
  }
}

/** How a function is called: shared by a function and by a call. Never changed once it is in use. */
export interface Signature {
  /** The function type. */
  type: Type
  /** As written, such as `fastcc` or `cc42`; empty for the C convention. */
  convention: string
  functionAttributes: AttributeSet
  returnAttributes: AttributeSet
  /** One for each argument, so its length is the argument count. */
  paramAttributes: readonly AttributeSet[]
  /** The operand bundles of a call, each with its number of operands. */
  bundles: readonly { tag: Atom; count: number }[]
}

export class Attributes {
  readonly none = new AttributeSet([])
  /** `attributes #N = { … }` */
  readonly groups = new Map<number, AttributeSet>()
  private readonly references = new Map<number, Attribute>()
  private readonly interned = new Map<string, Attribute>()

  attribute(
    name: string,
    args: readonly string[] = [],
    type: Type | null = null,
    strings: readonly Atom[] = [],
  ): Attribute {
    const key = `${name}|${args.join()}|${type?.id}|${strings.join()}`
    let attribute = this.interned.get(key)
    if (!attribute) this.interned.set(key, (attribute = { name, args, type, strings }))
    return attribute
  }

  /** The reference `#number`. */
  group(number: number): Attribute {
    let reference = this.references.get(number)
    if (!reference) this.references.set(number, (reference = this.attribute('#', [String(number)])))
    return reference
  }

  setOf(attributes: readonly Attribute[]): AttributeSet {
    return attributes.reduce((set, attribute) => set.with(attribute), this.none)
  }

  /** The set's attributes, with each group replaced by its members. */
  expand(set: AttributeSet): readonly Attribute[] {
    return set.list.flatMap((attribute) => (attribute.name === '#' ? this.members(attribute) : attribute))
  }

  /** The attribute of that name, in the set or in one of its groups. */
  find(set: AttributeSet, name: string): Attribute | undefined {
    for (const attribute of set.list) {
      if (attribute.name === name) return attribute
      const member = attribute.name === '#' && this.members(attribute).find((candidate) => candidate.name === name)
      if (member) return member
    }
    return undefined
  }

  has(set: AttributeSet, name: string): boolean {
    return this.find(set, name) !== undefined
  }

  private members(reference: Attribute): readonly Attribute[] {
    return this.groups.get(Number(reference.args[0]))?.list ?? []
  }
}
