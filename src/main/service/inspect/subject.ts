import type { Target } from '../../../shared/api'
import type { ValueRef } from '../../../shared/model/timeline'
import type { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import { NodeState } from '../../ir/metadata'
import { Op, OPCODES, Trait } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { isLocal, type Value } from '../../ir/value'
import { Token } from '../../text/lexer'
import { Reader, SyntaxFailure } from '../../text/parser/reader'
import { parseType } from '../../text/parser/type'
import { Speller } from '../../text/printer/spell'
import type { View } from '../view'

/** What a `Target` stands for in a view. */
export type Subject =
  | { kind: 'local'; local: Value }
  | { kind: 'global'; global: Global }
  | { kind: 'type'; type: Type }
  | { kind: 'node'; node: Value }

/** Null where there is no such thing. */
export function findSubject(view: View, target: Target): Subject | null {
  const { module } = view
  if (typeof target === 'number') {
    const local = view.localOf(target)
    return local ? { kind: 'local', local } : null
  }
  const r = new Reader(Buffer.from(target), module)
  r.seek(0)
  if (r.at(Token.Global)) {
    const global = module.findGlobal(module.atoms.nameText(r.value))
    return global && { kind: 'global', global }
  }
  if (r.at(Token.MetadataNumber)) {
    const node = module.metadata.find(r.value)
    return node && module.metadata.state(node) !== NodeState.Deleted ? { kind: 'node', node } : null
  }
  if (r.at(Token.Local) && !module.types.find(r.value)) return null
  try {
    return { kind: 'type', type: parseType(r) }
  } catch (error) {
    if (error instanceof SyntaxFailure) return null
    throw error
  }
}

/** Spells the values of a view's function, and of the others in its module. */
export class Namer extends Speller {
  private readonly others = new Map<Body, Namer>()

  constructor(readonly view: View) {
    super(view.module, view.body)
  }

  in(body: Body): Namer {
    if (body === this.view.body) return this
    const namer = this.others.get(body) ?? new Namer(this.view.whole(body.module.nameOf(body.global)))
    this.others.set(body, namer)
    return namer
  }

  /** Any value. An instruction without a result goes by its opcode. */
  ref(value: Value, body = this.view.body): ValueRef {
    const speller = this.in(body)
    const id = isLocal(value) && !body.isMetadataWrapper(value) ? speller.view.idOf(value) : 0
    if (!body.isInstruction(value) || body.type(value).kind !== 'void') return { id, text: speller.value(value) }
    const opcode = body.opcode(value)
    const callee = body.is(value, Trait.Call) ? ` ${speller.value(body.callee(value))}` : ''
    return { id, text: opcode === Op.Unreadable ? 'unreadable line' : OPCODES[opcode].name + callee }
  }
}
