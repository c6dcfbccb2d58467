/** A specimen while it is being cut. */
import { parseArguments } from '../../exec/arguments'
import type { Body } from '../../ir/body'
import { Editor } from '../../ir/editor'
import { keepOnly } from '../../ir/extract'
import type { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import { Op } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import { parseModule } from '../../text/parser/module'
import { printModule } from '../../text/printer/module'
import { Speller } from '../../text/printer/spell'
import type { Observed } from './observed'
import { reshape } from './reshape'
import type { Specimen } from './specimen'

/** One way to make a module smaller. */
export interface Cut {
  /** What it works on, for the progress bar. */
  name: string
  /** An edit for each place where it applies. Any of them may be made together, the later ones first. */
  edits(draft: Draft): (() => void)[]
  /** Whether its edits exclude each other. */
  isExclusive?: boolean
}

export class Draft {
  readonly module: Module
  /** Where the witness starts. */
  entry: Global | null
  /** The globals that stay even if nothing uses them, and the functions that keep their code. */
  readonly roots: Set<Global>
  readonly bodies: Set<Global>
  /** The witness's value for each argument of the entry, where that is known. */
  readonly given = new Map<Value, string>()
  /** The arguments that functions are to have, where those are no longer their own. */
  private readonly parameters = new Map<Body, Value[]>()
  private readonly editors = new Map<Body, Editor>()
  private readonly finishing = new Map<unknown, () => void>()
  private readonly speller: Speller

  /** `suspect` names the function that the fault is thought to be in. */
  constructor(
    { text, witness }: Specimen,
    readonly observed: Observed,
    readonly suspect: string | null,
  ) {
    const module = (this.module = parseModule(text).module)
    this.speller = new Speller(module)
    this.roots = new Set(module.globals)
    this.bodies = new Set(module.definitions())
    this.entry = witness && module.findGlobal(witness.function)
    if (!witness || !this.entry) return
    for (const [at, { constant, isBuffer }] of parseArguments(module, this.entry, witness.args).entries()) {
      const type = isBuffer ? `${this.speller.type(module.typeOf(constant))} ` : ''
      this.given.set(at + 1, type + this.speller.value(constant))
    }
  }

  edit(body: Body): Editor {
    const editor = this.editors.get(body) ?? new Editor(body)
    this.editors.set(body, editor)
    return editor
  }

  /** Leaves work on a whole function or module until all edits are made, so that it is done once for each `subject`. */
  afterwards(subject: Body | Module, work: () => void): void {
    this.finishing.set(subject, work)
  }

  /** What `find` gives for each instruction of the module. An edit is not made if its instruction has gone. */
  forInstructions(find: (body: Body, inst: Value) => (() => void)[] | (() => void) | false): (() => void)[] {
    return this.module.definitions().flatMap(({ body }) =>
      body.instructions().flatMap((inst) =>
        [find(body, inst) || []].flat().map((edit) => (): void => {
          if (body.isInstruction(inst)) edit()
        }),
      ),
    )
  }

  /** The constant that is most likely to do in place of a value. */
  likely(body: Body, value: Value): Value {
    return this.observed.constant(body, value) || this.module.constants.zero(body.type(value))
  }

  /** The list may be changed. It takes effect, with `setReturnType`, when the draft is printed. */
  parametersOf(body: Body): Value[] {
    const parameters = this.parameters.get(body) ?? body.arguments()
    this.parameters.set(body, parameters)
    return parameters
  }

  /** A new argument, for which the witness passes what `like` was. */
  addParameter(body: Body, like: Value): Value {
    const parameter = body.rows.add(Op.Argument, body.type(like).id, 0, 0)
    this.parametersOf(body).push(parameter)
    if (body.global === this.entry) this.pass(parameter, this.observed.constant(body, like))
    return parameter
  }

  setReturnType(body: Body, type: Type): void {
    const { global } = body
    global.valueType = this.module.types.function(type, global.valueType.params, global.valueType.varArg)
    global.signature &&= { ...global.signature, returnAttributes: this.module.attributes.none }
    this.parametersOf(body)
  }

  /** Has the witness pass a constant, if there is one. */
  pass(parameter: Value, constant: Value): void {
    if (constant) this.given.set(parameter, this.speller.value(constant))
  }

  /** With the entry's name, and its arguments as `Inputs.next` takes them. The draft is spent. */
  print(): { text: Buffer; entry: string | null; given: (string | null)[] } {
    const { module, entry } = this
    for (const work of this.finishing.values()) work()
    const parameters = entry ? (this.parameters.get(entry.body) ?? entry.body.arguments()) : []
    for (const [body, list] of this.parameters) reshape(body, list)
    keepOnly(module, entry ? [entry, ...this.roots] : this.roots, this.bodies)
    const given = parameters.map((parameter) => this.given.get(parameter) ?? null)
    return { text: printModule(module), entry: entry && module.nameOf(entry), given }
  }
}
