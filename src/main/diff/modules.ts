/** Two modules that share nothing but names. */
import type { DiffOptions } from '../../shared/api/changes'
import type { Code } from '../../shared/model/code'
import type { Signature } from '../ir/attributes'
import type { Global } from '../ir/global'
import type { Module } from '../ir/module'
import { Trait } from '../ir/opcodes'
import { place } from '../text/diagnostics'
import type { Parsed } from '../text/parser/module'
import { printPart } from '../text/printer/module'
import { Printer } from '../text/printer/printer'
import { Speller } from '../text/printer/spell'
import type { Comparison } from './comparison'
import { Contents, locator } from './contents'
import { compareFunctions, type Operand } from './functions'
import { compareOutside } from './outside'
import { Renaming } from './renaming'
import { compareText } from './text'
import { readVersion } from './version'

export interface NamedModule {
  /** What messages call it. */
  name: string
  /** Best parsed lazily. */
  parsed: Parsed
}

export class ModulePair {
  private readonly modules: [Module, Module]
  private readonly contents: Contents
  private readonly renaming: Renaming
  private asText: Comparison | null = null

  constructor(
    private readonly before: NamedModule,
    private readonly after: NamedModule,
    private readonly options: DiffOptions,
  ) {
    this.modules = [before.parsed.module, after.parsed.module]
    this.contents = new Contents(...this.modules, options)
    this.renaming = new Renaming(before.parsed, after.parsed, this.contents.meanings)
  }

  /** The functions that either defines. */
  names(): string[] {
    const names = this.modules.flatMap((module) => module.definitions().map((global) => module.nameOf(global)))
    return [...new Set(names)]
  }

  /** True only if `compare` would find no change, and far quicker. */
  isPlainlySame(name: string): boolean {
    const [old, global] = this.definitions(name)
    return !!old && !!global && this.renaming.holds(old.offset, global.offset)
  }

  /** A function or, with null, all outside the definitions. */
  compare(name: string | null): Comparison {
    const { modules, options } = this
    const { meanings } = this.contents
    if (name === null) {
      const declarations = modules.map(({ globals }) => globals.filter((global) => !global.hasBody))
      spellAttributesAlike(modules, declarations)
      return compareOutside(modules, meanings, options, (name) => this.compare(name))
    }
    const globals = this.definitions(name)
    spellAttributesAlike(
      modules,
      globals.map((global) => (global ? [global] : [])),
    )
    const [before, after] = globals.map((global, side) => global && operandOf(modules[side], global))
    return compareFunctions(before, after, { shareIds: false, meanings, options })
  }

  /** A line diff of both texts, if that was asked for or if some of what was decoded so far could not be read. */
  whole(): Comparison | null {
    const isText = this.options.text || this.modules.some((module) => module.damaged)
    return isText ? (this.asText ??= this.compareAsText()) : null
  }

  private compareAsText(): Comparison {
    const sides = [this.before, this.after]
    const notices = sides.flatMap(({ name, parsed }) => {
      const error = parsed.module.damaged && parsed.diagnostics().find(({ severity }) => severity === 'error')
      if (!error || this.options.text) return []
      const [{ line, column, message }] = place(parsed.bytes, [error])
      return `${name}:${line}:${column}: ${message}. It does not parse, so this is a line diff.`
    })
    const [before, after] = sides.map(({ parsed }) => plainCode(parsed.bytes))
    return compareText(before, after, notices)
  }

  private definitions(name: string): (Global | null)[] {
    return this.modules.map((module) => module.findGlobal(name)).map((global) => (global?.hasBody ? global : null))
  }
}

function plainCode(bytes: Buffer): Code {
  const text = bytes.toString().replace(/\n$/, '')
  return { text, tokens: new Int32Array(), lineIds: new Int32Array(text === '' ? 0 : text.split('\n').length) }
}

function operandOf(module: Module, global: Global): Operand {
  const p = new Printer(module)
  printPart(p, { kind: 'function', global })
  return { ...readVersion(p.takeText().trim()), locate: locator(module) }
}

/** `#0` and the attributes of group 0 written out are the same. So if either side writes any out, both do, in one order. */
function spellAttributesAlike(modules: Module[], globals: Global[][]): void {
  const signatures = globals.map((list) => list.flatMap(signaturesIn))
  const isGrouped = ({ functionAttributes: { list } }: Signature): boolean =>
    list.length === 0 || (list.length === 1 && list[0].name === '#')
  if (signatures.every((list) => list.every(isGrouped))) return
  for (const [side, module] of modules.entries()) {
    const speller = new Speller(module)
    for (const signature of signatures[side]) {
      const members = module.attributes.expand(signature.functionAttributes)
      const sorted = members.toSorted((a, b) => (speller.attribute(a) < speller.attribute(b) ? -1 : 1))
      if (members.length > 0) signature.functionAttributes = module.attributes.setOf(sorted)
    }
  }
}

function signaturesIn(global: Global): Signature[] {
  const own = global.signature ? [global.signature] : []
  if (!global.hasBody) return own
  const { body } = global
  const calls = body.instructions().filter((inst) => body.is(inst, Trait.Call))
  return [...new Set([...own, ...calls.map((call) => body.signature(call))])]
}
