/** Which globals mean the same in two modules. */
import { Constant } from '../ir/constants'
import type { Global } from '../ir/global'
import type { Module } from '../ir/module'
import { GLOBAL_OPERANDS, typesOf } from '../ir/module-uses'
import { Trait } from '../ir/opcodes'
import type { Type } from '../ir/types'
import { isConstant, isNode, type Value } from '../ir/value'
import { Speller } from '../text/printer/spell'
import { metadataOf } from './attributes'

interface Summary {
  /** Its text without its name and its debug information, with what each `#N`, `!N` and type name stands for. */
  text: string
  uses: Set<Global>
}

export type Summaries = WeakMap<Global, Summary>

/** Good for as long as neither module is edited. */
export class Changes {
  constructor(
    private readonly before: Module,
    private readonly after: Module,
    /** Several comparisons of one module can share them. */
    private readonly summaries: Summaries = new WeakMap(),
    /** Whether the two modules are known to differ only in the function that is checked. */
    private readonly isRestAlike = false,
  ) {}

  get haveOneTarget(): boolean {
    const [a, b] = [this.before, this.after].map(({ atoms, dataLayout, triple }) =>
      [dataLayout, triple].map((atom) => atoms.text(atom)).join(),
    )
    return a === b
  }

  /** Whether the two, and all that they lead to, are written alike. */
  areAlike(source: Global, target: Global): boolean {
    const pairs = new Map([[source, target]])
    for (const [old, now] of pairs) {
      if (old === now) continue
      const summary = this.summarize(this.before, old)
      if (summary.text !== this.summarize(this.after, now).text) return false
      for (const used of summary.uses) {
        const twin = this.after.findGlobal(this.before.nameOf(used))
        if (used === twin) continue
        if (!twin || (pairs.get(used) ?? twin) !== twin) return false
        pairs.set(used, twin)
      }
    }
    return true
  }

  /** As `areAlike`, for a global that the checked function uses. What leads back to that holds by induction. */
  isUsedAlike(source: Global, target: Global): boolean {
    return this.isRestAlike || this.areAlike(source, target)
  }

  /** The globals of the source that use this one, directly or through others. */
  leadingTo(goal: Global): Global[] {
    const users = new Map<Global, Global[]>(this.before.globals.map((global) => [global, []]))
    for (const global of this.before.globals)
      for (const used of this.summarize(this.before, global).uses) users.get(used)?.push(global)
    const found = new Set([goal])
    for (const global of found) for (const user of users.get(global) ?? []) found.add(user)
    return [...found]
  }

  /** Another function that `source` leads to, and whose code is not the same in the target. */
  otherChangedFunction(source: Global, except: Global | null = source): Global | null {
    for (const global of this.reachedFrom(source)) {
      if (global === except || !global.hasBody) continue
      const twin = this.after.findGlobal(this.before.nameOf(global))
      if (!twin || this.summarize(this.after, twin).text !== this.summarize(this.before, global).text) return global
    }
    return null
  }

  /** The names of the source's variables that neither function leads to. */
  unusedBy(source: Global, target: Global): string[] {
    const { before, after } = this
    const used = new Set([
      ...[...this.reachedFrom(source)].map((global) => before.nameOf(global)),
      ...[...this.reachedFrom(target, after)].map((global) => after.nameOf(global)),
    ])
    const variables = before.globals.filter(({ kind }) => kind === 'variable').map((global) => before.nameOf(global))
    return variables.filter((name) => !used.has(name))
  }

  /** Whether any other global of the target names this one. */
  isUsedInTarget(global: Global): boolean {
    return this.after.globals.some((user) => user !== global && this.summarize(this.after, user).uses.has(global))
  }

  /** A global, and all that it uses, directly or through others. */
  reachedFrom(start: Global, module = this.before): Set<Global> {
    const reached = new Set([start])
    for (const global of reached) for (const used of this.summarize(module, global).uses) reached.add(used)
    return reached
  }

  private summarize(module: Module, global: Global): Summary {
    let summary = this.summaries.get(global)
    if (!summary) this.summaries.set(global, (summary = summarize(module, global)))
    return summary
  }
}

function summarize(module: Module, global: Global): Summary {
  const { metadata, attributes, constants } = module
  const body = global.hasBody ? global.body : null
  const speller = new Speller(module, body)
  const header = speller.global(global).replace(speller.value(global.value), () => '@')
  const lines = [header.replace(/^;.*\n|,? !dbg !\d+/gm, '')]
  const values = new Set(GLOBAL_OPERANDS.map((key) => global[key]))
  const types = new Set<Type>([global.valueType])
  const signatures = [global.signature]
  const nodes = new Map<Value, number>()
  const numberOf = (node: Value): string => `!${nodes.get(node) ?? nodes.set(node, nodes.size).size - 1}`
  for (const block of body?.blocks() ?? []) {
    lines.push(`${speller.value(block)}:`)
    for (const inst of body?.instructions(block) ?? []) {
      if (!body || body.is(inst, Trait.DebugRecord)) continue
      const attached = metadataOf(body, inst).map(({ name, node }) => `${name} ${numberOf(node)}`)
      lines.push(
        `${body.type(inst).kind === 'void' ? '' : speller.value(inst)} ${speller.operation(inst)} ${attached.join()}`,
      )
      for (const operand of body.operands(inst)) {
        if (isNode(operand)) numberOf(operand)
        else values.add(operand)
      }
      for (const type of typesOf(body, inst)) types.add(type)
      if (body.is(inst, Trait.Call)) signatures.push(body.signature(inst))
    }
  }
  for (const [node] of nodes) {
    if (metadata.kind(node)?.startsWith('DI')) continue
    lines.push(
      metadata
        .operands(node)
        .map((each) => (isNode(each) ? numberOf(each) : speller.value(each)))
        .join(),
    )
  }
  const uses = new Set<Global>()
  for (const value of values) {
    const entry = isConstant(value) ? constants.get(value) : null
    if (entry && !(entry instanceof Constant)) uses.add(entry)
    if (!(entry instanceof Constant)) continue
    for (const operand of entry.operands) values.add(operand)
    types.add(entry.type).add(entry.elementType ?? entry.type)
  }
  for (const signature of signatures) {
    if (!signature) continue
    lines.push(
      attributes
        .expand(signature.functionAttributes)
        .map((each) => speller.attribute(each))
        .join(),
    )
    for (const { type } of signature.paramAttributes.flatMap(({ list }) => list)) if (type) types.add(type)
  }
  for (const type of types) {
    if (type.kind === 'struct' && type.name) lines.push(speller.typeDefinition(type))
    for (const subtype of type.subtypes) types.add(subtype)
  }
  // What a group holds is spelled out above. Strings are stepped over.
  return { text: lines.join('\n').replace(/("[^"]*")| #\d+/g, '$1'), uses }
}
