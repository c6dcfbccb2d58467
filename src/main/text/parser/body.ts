import type { Name } from '../../ir/atoms'
import { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import type { UseListOrder } from '../../ir/module'
import { Flag, hasTrait, Op, Trait } from '../../ir/opcodes'
import { Column } from '../../ir/rows'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import { Token } from '../lexer'
import { parseOperation } from './instruction'
import { parseNode } from './metadata'
import { pushTyped } from './operand'
import type { Reader } from './reader'
import type { Scope } from './scope'
import type { Shapes } from './shapes'
import { parseUseListOrder } from './use-list-order'

export interface Parameter {
  name: Name
  type: Type
  offset: number
}

/** The words that start a further line of an instruction. */
const CONTINUATIONS = ['to', 'unwind', 'cleanup', 'catch', 'filter']

/** From just after a function's `{` to just after its `}`. What cannot be read is kept as text. */
export function parseBody(
  r: Reader,
  scope: Scope,
  shapes: Shapes,
  global: Global,
  parameters: readonly Parameter[],
): Body {
  const { rows } = scope
  const body = new Body(r.module, global, parameters.length)
  const orders: UseListOrder[] = []
  for (const { name, type, offset } of parameters) defineOrRename(r, scope, name, Op.Argument, type, offset)

  let block = 0
  while (!r.at(Token.CloseBrace) && !isPastBody(r)) {
    const { start } = r
    if (r.at(Token.Label)) {
      checkEnded(r, scope, block)
      block = startBlock(r, scope, r.value)
      r.next()
      continue
    }
    try {
      if (r.eatWord('uselistorder')) {
        pushTyped(r, scope)
        orders.push(parseUseListOrder(r, r.stack[--r.top], 0, start))
        continue
      }
      if (orders.length > 0) r.expected("'uselistorder' or '}'")
      if (block === 0 || hasTrait(lastOpcode(scope, block), Trait.Terminator)) block = startBlock(r, scope, 0)
      rows.link(parseInstruction(r, scope, shapes), block, 0)
    } catch (error) {
      r.recover(error, start)
      block ||= startBlock(r, scope, 0)
      rows.link(keepAsText(r, scope, start), block, 0)
    }
  }
  if (block === 0) r.report('a function body needs at least one block', r.start)
  if (r.at(Token.CloseBrace)) checkEnded(r, scope, block)
  if (!r.eat(Token.CloseBrace)) r.report(`expected '}' to end @${r.module.nameOf(global)}`, r.start)

  body.useListOrders = orders
  scope.finish(body)
  return body
}

/** Whether the body's `}` must have been left out. */
function isPastBody(r: Reader): boolean {
  const { text } = r.word
  return r.at(Token.End) || text === 'define' || text === 'declare' || text === 'attributes' || r.hasGivenUp
}

function lastOpcode({ rows }: Scope, block: Value): Op {
  return rows.get(rows.get(block, Column.Last), Column.Head) & 0xff
}

function checkEnded(r: Reader, scope: Scope, block: Value): void {
  const opcode = lastOpcode(scope, block)
  if (block !== 0 && opcode !== Op.Unreadable && !hasTrait(opcode, Trait.Terminator)) {
    r.report("expected a terminator, such as 'br' or 'ret', to end the block before this", r.start)
  }
}

function startBlock(r: Reader, scope: Scope, name: Name): Value {
  const block = defineOrRename(r, scope, name, Op.Block, r.module.types.label, r.start)
  scope.rows.link(block, 0, 0)
  return block
}

/** An argument or a block must exist even where its name is taken. It then shows that name, and no use finds it. */
function defineOrRename(r: Reader, scope: Scope, name: Name, opcode: Op, type: Type, offset: number): Value {
  try {
    return scope.define(name, opcode, type, offset)
  } catch (error) {
    r.recover(error, offset)
    return scope.rows.add(opcode, type.id, name, offset)
  }
}

function parseInstruction(r: Reader, scope: Scope, shapes: Shapes): Value {
  const { start } = r
  const isNamed = r.at(Token.Local)
  const name = isNamed ? r.value : 0
  const rest = isNamed ? r.end : start
  const recalled = shapes.recall(rest)
  if (recalled) {
    r.seek(shapes.lineEnd)
    if (r.at(Token.Local) || startsStatement(r)) return addInstruction(r, scope, name, recalled, start)
  }

  const problems = r.diagnostics.length
  r.top = 0
  r.seek(rest)
  if (isNamed) r.expect(Token.Equals)
  const inst = addInstruction(r, scope, name, parseParts(r, scope), start)
  if (shapes.isNew && r.diagnostics.length === problems && r.followsLineEnd(shapes.lineEnd)) shapes.learn(inst)
  return inst
}

/** Gives the result type. */
function parseParts(r: Reader, scope: Scope): Type {
  const { module } = r
  scope.detail = scope.location = scope.attachments = 0
  const type = parseOperation(r, scope)
  while (r.eat(Token.Comma)) {
    const kind = r.take(Token.MetadataName, 'an attachment such as !dbg')
    const node = parseNode(r)
    if (kind === module.dbg) scope.location = node
    else scope.attachments = module.metadata.attach(scope.attachments, kind, node)
  }
  if (!startsStatement(r) && !r.isFirstOnLine()) r.expected('the end of the instruction')
  return type
}

function addInstruction(r: Reader, scope: Scope, name: Name, type: Type, start: number): Value {
  const { rows } = scope
  const inst = scope.define(name, scope.head, type, start)
  const { cells } = rows
  const row = inst * Column.Size
  cells[row + Column.Flags] = scope.flags
  cells[row + Column.Detail] = scope.detail
  cells[row + Column.Location] = scope.location
  cells[row + Column.Attachments] = scope.attachments
  rows.appendOperands(inst, r.stack, 0, r.top)
  r.top = 0
  return inst
}

function startsStatement(r: Reader): boolean {
  if (r.at(Token.Local) || r.at(Token.Label) || r.at(Token.CloseBrace) || r.at(Token.Record)) return true
  const { opcode, flags, text } = r.word
  return opcode !== Op.None || (flags & Flag.TailKind) !== 0 || text === 'uselistorder'
}

/** Makes an `Op.Unreadable` of the line at `start` and the lines that continue it, and moves past them. */
function keepAsText(r: Reader, scope: Scope, start: number): Value {
  const { types } = r.module
  r.seek(start)
  const name = r.at(Token.Local) && r.peekByte() === Token.Equals && scope.isFree(r.value) ? r.value : 0
  let end: number
  let isInList = false
  do {
    const lineEnd = r.lineEnd(r.start)
    const line = r.bytes.toString('latin1', r.start, lineEnd)
    isInList = /\[\s*$/.test(line) || (isInList && !line.includes(']'))
    // A function on one line keeps its closing brace.
    const closes = /^[^{"]*}\s*$/.test(line) && line.lastIndexOf('}') > 0
    end = closes ? r.start + line.lastIndexOf('}') : lineEnd
    r.seek(end)
  } while (CONTINUATIONS.includes(r.word.text) || (isInList && !startsStatement(r) && !isPastBody(r)))
  const inst = scope.define(name, Op.Unreadable, name ? types.unknown : types.void, start)
  scope.rows.set(inst, Column.Detail, r.verbatim(start, end))
  return inst
}
