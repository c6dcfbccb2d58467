import type { Atom } from '../../ir/atoms'
import type { Attribute } from '../../ir/attributes'
import type { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import { printAttribute } from './attributes'
import { printGlobal } from './global'
import { printInstruction, printOperation } from './instruction'
import { printNodeDefinition } from './metadata'
import { printTypeDefinition } from './module'
import { printTyped, printValue } from './operand'
import { Printer } from './printer'
import { printType } from './type'

/** Pieces of IR as strings. It numbers the unnamed locals once, so make a new one after an edit. */
export class Speller {
  private readonly p: Printer

  constructor(
    module: Module,
    private readonly body: Body | null = null,
  ) {
    this.p = new Printer(module).enter(body)
  }

  /** Any value, without its type: `%x`, `@f`, `8`, `!12`. */
  value(value: Value): string {
    return this.spell(printValue, value)
  }

  /** For a speller with a body. */
  typedValue(value: Value): string {
    return this.spell((p) => printTyped(p, this.body as Body, value), value)
  }

  /** For a speller with a body. */
  instruction(inst: Value): string {
    return this.spell((p) => printInstruction(p, this.body as Body, inst), inst).trimStart()
  }

  /** An instruction on one line, without its result's name and its attachments. */
  operation(inst: Value): string {
    return this.spell((p) => printOperation(p, this.body as Body, inst), inst).replace(/\n +/g, ' ')
  }

  type(type: Type): string {
    return this.spell(printType, type)
  }

  /** `%struct.S = type { … }`; any other type as it is. */
  typeDefinition(type: Type): string {
    return this.spell(printTypeDefinition, type)
  }

  /** `!12 = …` */
  node(node: Value): string {
    return this.spell(printNodeDefinition, node)
  }

  /** Its line; the header alone for a function. */
  global(global: Global): string {
    return this.spell(printGlobal, global)
  }

  /** In quotes. */
  string(atom: Atom): string {
    return this.spell((p) => p.string(atom), atom)
  }

  /** `!name` */
  metadataName(atom: Atom): string {
    return this.spell((p) => p.metadataName(atom), atom)
  }

  attribute(attribute: Attribute): string {
    return this.spell(printAttribute, attribute)
  }

  private spell<Item>(print: (p: Printer, item: Item) => void, item: Item): string {
    print(this.p, item)
    return this.p.takeText()
  }
}
