import { Atoms, NameMap, type Atom, type Name } from './atoms'
import { Attributes } from './attributes'
import { Constants } from './constants'
import { Global, type Comdat } from './global'
import { Metadata } from './metadata'
import { Types, type Type } from './types'
import { isConstant, type Value } from './value'

/** `uselistorder` of a value or, with a `label`, `uselistorder_bb` of that block in the function `value`. */
export interface UseListOrder {
  value: Value
  label: Name
  indices: readonly number[]
  offset: number
}

/** A piece of a ThinLTO summary entry, such as `name: "f"`, `readonly ^2` or `flags: (…)`. */
export interface SummaryItem {
  label: string | null
  /** As written. */
  words: string[]
  list: { brackets: '()' | '[]'; items: SummaryItem[] } | null
}

export const PRINTING_ORDER = ['variable', 'alias', 'ifunc', 'function'] as const

export class Module {
  readonly atoms = new Atoms()
  readonly types = new Types()
  readonly constants = new Constants()
  readonly attributes = new Attributes()
  readonly metadata = new Metadata(this.atoms)

  sourceFilename: Atom = 0
  dataLayout: Atom = 0
  /** Where the data layout is written. */
  dataLayoutOffset = 0
  triple: Atom = 0
  /** Where functions live, by the data layout. */
  programAddressSpace = 0
  assembly: Atom[] = []
  readonly comdats = new Map<Atom, Comdat>()
  /** Every variable, function, alias and ifunc that is declared or defined, in order. */
  globals: Global[] = []
  useListOrders: UseListOrder[] = []
  summary: { number: number; item: SummaryItem }[] = []
  /** Lines that could not be read and that belong to no global or node, as written. */
  unreadable: { section: 'header' | 'footer'; text: Atom }[] = []
  /** Whether parsing has met an error. Such a module is never transformed or renumbered. */
  damaged = false

  /** The kind of a `!dbg` attachment. */
  readonly dbg: Atom = this.atoms.intern('dbg')
  private readonly byName = new NameMap()

  /** The functions that have a body, in order. */
  definitions(): Global[] {
    return this.globals.filter((global) => global.hasBody)
  }

  /** The global, if the value is one. */
  global(value: Value): Global | null {
    const entry = isConstant(value) ? this.constants.get(value) : null
    return entry instanceof Global ? entry : null
  }

  /** By its name without `@` or quotes. */
  findGlobal(name: string): Global | null {
    const named = this.global(this.byName.get(this.atoms.intern(name)))
    return named ?? (/^\d{1,9}$/.test(name) ? this.global(this.byName.get(~Number(name))) : null)
  }

  /** Without `@` or quotes. */
  nameOf(global: Global): string {
    return this.atoms.nameText(global.name)
  }

  /** The global `@name`. One not seen before is `missing`, with the given type, until it is declared. */
  named(name: Name, type: Type, offset: number): Global {
    const known = this.byName.get(name)
    if (known) return this.constants.get(known) as Global
    const global = this.constants.add((value) => new Global(value, name, type, offset))
    this.byName.set(name, global.value)
    return global
  }

  /** The value of `@name`, or 0 if the text has not named it. */
  globalNamed(name: Name): Value {
    return this.byName.get(name)
  }

  isDeclared(name: Name): boolean {
    return (this.global(this.byName.get(name))?.kind ?? 'missing') !== 'missing'
  }

  /** Whether the numbers of the unnamed globals rise in the order that they are printed in, as LLVM demands. */
  hasGlobalsInOrder(): boolean {
    return this.unnamedGlobals().every((global, index, all) => index === 0 || ~all[index - 1].name < ~global.name)
  }

  /** Numbers the unnamed globals from 0, in the order that they are printed in. */
  renumberGlobals(): void {
    const unnamed = this.unnamedGlobals()
    for (const global of unnamed) this.byName.set(global.name, 0)
    for (const [number, global] of unnamed.entries()) this.byName.set((global.name = ~number), global.value)
  }

  private unnamedGlobals(): Global[] {
    const unnamed = this.globals.filter((global) => global.name < 0)
    return PRINTING_ORDER.flatMap((kind) => unnamed.filter((global) => global.kind === kind))
  }

  /** The type of any value that is not a local. */
  typeOf(value: Value): Type {
    return isConstant(value) ? this.constants.get(value).type : this.types.metadata
  }
}
