import { TokenKind } from '../../../shared/model/code'
import type { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import type { UseListOrder } from '../../ir/module'
import { isLocal, type Value } from '../../ir/value'
import { Char } from '../lexer'
import { printConstant, printTypedConstant } from './constant'
import { printGlobal } from './global'
import { printInstruction } from './instruction'
import { printTyped } from './operand'
import type { Printer } from './printer'
import { Templates } from './templates'

export const COMMENT_COLUMN = 50

/** A definition or declaration, with its last newline. Each line's `lineId` is its block or instruction. */
export function printFunction(p: Printer, global: Global): void {
  const body = global.hasBody ? global.body : null
  p.enter(body)
  printGlobal(p, global)
  if (body) {
    p.text(' {')
    p.newline()
    printBlocks(p, body)
    if (body.useListOrders.length > 0) p.newline()
    for (const order of body.useListOrders) printUseListOrder(p, '  ', order)
    p.text('}')
  }
  p.newline()
}

/** A printer's templates last as long as it does, so a new printer is needed once types or globals are renamed. */
const templatesOf = new WeakMap<Printer, Templates>()
/** For one small function, setting them up costs more than they save. */
const WORTH_TEMPLATES = { locals: 100, bytes: 4096 }

function printBlocks(p: Printer, body: Body): void {
  const isLong = body.idLimit > WORTH_TEMPLATES.locals || p.length > WORTH_TEMPLATES.bytes
  if (isLong && !p.notesTokens && !templatesOf.has(p)) templatesOf.set(p, new Templates(p))
  const templates = templatesOf.get(p)
  const edges = incomingEdges(body)
  for (let block = body.entry; block; block = body.next(block)) {
    if (block !== body.entry) p.newline()
    p.lineId = block
    if (block !== body.entry || body.name(block) > 0) printLabel(p, block, block === body.entry ? null : edges)
    for (let inst = body.first(block); inst; inst = body.next(inst)) {
      p.lineId = inst
      printInstruction(p, body, inst, templates)
      p.newline()
    }
    p.lineId = 0
  }
}

/** By block, its last edge; and for each edge, the block that it leaves and the edge before it. */
interface Edges {
  last: Int32Array
  list: number[]
}

/** Last first, as LLVM lists them for a file that it has just read. So the text depends on no history. */
function incomingEdges(body: Body): Edges {
  const last = new Int32Array(body.idLimit)
  const list = [0, 0]
  for (let block = body.entry; block; block = body.next(block)) {
    for (const successor of body.successors(block)) last[successor] = list.push(block, last[successor]) - 2
  }
  return { last, list }
}

function printLabel(p: Printer, block: Value, edges: Edges | null): void {
  const lineStart = p.length
  p.local(block, false)
  p.byte(Char.Colon)
  if (edges) {
    p.spaces(Math.max(1, lineStart + COMMENT_COLUMN - p.length))
    p.token(TokenKind.Comment, edges.last[block] ? '; preds = ' : '; No predecessors!')
    for (let edge = edges.last[block]; edge; edge = edges.list[edge + 1]) {
      if (edge !== edges.last[block]) p.comma()
      p.local(edges.list[edge])
    }
  }
  p.newline()
}

export function printUseListOrder(p: Printer, indent: string, { value, label, indices }: UseListOrder): void {
  p.text(indent)
  p.leading(label ? 'uselistorder_bb' : 'uselistorder')
  if (label) {
    printConstant(p, value)
    p.comma()
    p.blockLabel(null, label)
  } else if (p.body && isLocal(value)) printTyped(p, p.body, value)
  else printTypedConstant(p, value)
  p.text(`, { ${indices.join(', ')} }`)
  p.newline()
}
