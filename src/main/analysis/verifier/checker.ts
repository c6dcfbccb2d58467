import type { Attribute, AttributeSet, Signature } from '../../ir/attributes'
import type { Body } from '../../ir/body'
import { Global } from '../../ir/global'
import { INLINE } from '../../ir/metadata'
import type { Module } from '../../ir/module'
import { OPCODES } from '../../ir/opcodes'
import { IdMap } from '../../ir/tables'
import { Type } from '../../ir/types'
import { isLocal, isNode, NULL_METADATA, type Value } from '../../ir/value'
import type { Diagnostic } from '../../text/diagnostics'
import { Speller } from '../../text/printer/spell'
import { typeText } from '../../text/printer/type'
import { OLDEST_VERSION, oldestReader } from './dialect'

type Part = string | number | bigint | Type | Global

/** A template tag that reports a problem at the current place. Types and globals are spelled as in IR. */
export type Report = (text: TemplateStringsArray, ...parts: Part[]) => void

/** A result that is worked out once in a run, for each key. */
export type Fact<Key, Result> = (check: Checker, key: Key) => Result

const LONGEST_SPELLING = 120

/** The state of one run: where it is, what it has reported, and what it need not look at again. */
export class Checker {
  /** Where the next problem is reported. */
  offset = 0
  /** The body that is being checked. */
  body: Body | null = null
  /** Grows with every problem, so that a check can tell whether it found any. */
  count = 0
  /** Whether the first debug record that was met is written as `#dbg_…`. */
  writesRecords: boolean | null = null
  /** By type id, a set of `TypeFact`s. */
  readonly typeFacts = new IdMap()
  readonly validConstants = new IdMap()
  readonly checkedNodes = new IdMap()
  /** By node: a kind of attachment as which it is valid on any load or store. */
  readonly accessAttachments = new IdMap()
  /** The signatures that are valid whatever a call's callee and arguments are. */
  readonly routineSignatures = new Set<Signature>()
  private problems: Diagnostic[] = []
  private readonly facts = new Map<Fact<never, unknown>, Map<unknown, unknown>>()

  constructor(readonly module: Module) {}

  readonly error: Report = (text, ...parts) => this.add('error', this.format(text, parts))
  readonly warning: Report = (text, ...parts) => this.add('warning', this.format(text, parts))

  /** For a rule that came with an LLVM version: only a warning, unless no older version can read the module. */
  since(version: number): Report {
    return (text, ...parts) => {
      if (version <= OLDEST_VERSION || this.fact(oldestVersion, null) >= version) this.error(text, ...parts)
      else this.add('warning', `${this.format(text, parts)} (only older LLVM accepts this)`)
    }
  }

  /** Moves to a local of the current body. */
  moveTo(body: Body, local: Value): void {
    this.offset = body.offset(local) || body.global.offset
  }

  fact<Key, Result>(compute: Fact<Key, Result>, key: Key): Result {
    const results = this.resultsOf(compute)
    let result = results.get(key) as Result | undefined
    if (result === undefined) results.set(key, (result = compute(this, key)))
    return result
  }

  /** Applies a rule, unless it has already found nothing wrong with this key. */
  once<Key>(rule: Fact<Key, void>, key: Key): void {
    const passed = this.resultsOf(rule)
    if (passed.has(key)) return
    const before = this.count
    rule(this, key)
    if (this.count === before) passed.set(key, true)
  }

  /** By name, with groups expanded. The name of a string attribute is its key in quotes. */
  attributes(set: AttributeSet): ReadonlyMap<string, Attribute> {
    return this.fact(attributesByName, set)
  }

  /** Any value or metadata operand, for a message. */
  name(value: Value): string {
    const { body, module } = this
    if (value === 0 || value === NULL_METADATA) return 'null'
    if (isNode(value)) {
      const number = module.metadata.number(value)
      const kind = module.metadata.kind(value)
      return number === INLINE ? `a ${kind}` : kind === 'Tuple' ? `!${number}` : `!${number} (${kind})`
    }
    if (body && isLocal(value)) {
      if (body.name(value) !== 0) return `%${module.atoms.nameText(body.name(value))}`
      return value === body.entry
        ? 'the entry block'
        : `an unnamed ${OPCODES[body.opcode(value)].name.replace(/[<>]/g, '')}`
    }
    const text = module.metadata.text(value)
    return shorten(text === null ? new Speller(module).value(value) : `"${text}"`)
  }

  takeProblems(): Diagnostic[] {
    const { problems } = this
    this.problems = []
    return problems
  }

  private resultsOf(compute: Fact<never, unknown>): Map<unknown, unknown> {
    let results = this.facts.get(compute)
    if (!results) this.facts.set(compute, (results = new Map<unknown, unknown>()))
    return results
  }

  private add(severity: Diagnostic['severity'], message: string): void {
    this.count++
    const last = this.problems.at(-1)
    if (last?.offset !== this.offset || last.message !== message) {
      this.problems.push({ offset: this.offset, message, severity })
    }
  }

  private format(text: TemplateStringsArray, parts: Part[]): string {
    return parts.reduce<string>((message, part, index) => message + this.spell(part) + text[index + 1], text[0])
  }

  private spell(part: Part): string {
    if (part instanceof Type) return shorten(typeText(this.module, part))
    return part instanceof Global ? `@${this.module.nameOf(part)}` : String(part)
  }
}

const shorten = (text: string): string =>
  text.length > LONGEST_SPELLING ? `${text.slice(0, LONGEST_SPELLING)}…` : text

const oldestVersion: Fact<null, number> = ({ module }) => oldestReader(module)

const attributesByName: Fact<AttributeSet, Map<string, Attribute>> = ({ module }, set) =>
  new Map(
    module.attributes
      .expand(set)
      .map((each) => [each.name === '"' ? `"${module.atoms.text(each.strings[0])}"` : each.name, each]),
  )

export const words = (text: string): string[] => text.trim().split(/\s+/)

/** A table whose keys are written several to a line. */
export function byWord<Entry>(groups: Record<string, Entry>): ReadonlyMap<string, Entry> {
  return new Map(Object.entries(groups).flatMap(([keys, entry]) => words(keys).map((key) => [key, entry] as const)))
}
