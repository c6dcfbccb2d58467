import { TokenKind } from '../../../shared/code'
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

const COMMENT_COLUMN = 50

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

function printBlocks(p: Printer, body: Body): void {
  const predecessors = new Map<Value, Value[]>()
  for (let block = body.entry; block; block = body.next(block)) {
    for (const successor of body.successors(block)) {
      const known = predecessors.get(successor)
      if (known) known.push(block)
      else predecessors.set(successor, [block])
    }
  }
  for (let block = body.entry; block; block = body.next(block)) {
    if (block !== body.entry) p.newline()
    p.lineId = block
    if (block !== body.entry || body.name(block) > 0)
      printLabel(p, block, block === body.entry ? null : (predecessors.get(block) ?? []))
    for (let inst = body.first(block); inst; inst = body.next(inst)) {
      p.lineId = inst
      printInstruction(p, body, inst)
      p.newline()
    }
    p.lineId = 0
  }
}

/** Predecessors are listed last first, as LLVM does for a file that it has just read. So the text depends on no history. */
function printLabel(p: Printer, block: Value, predecessors: readonly Value[] | null): void {
  const lineStart = p.length
  p.local(block, false)
  p.byte(Char.Colon)
  if (predecessors) {
    p.spaces(Math.max(1, lineStart + COMMENT_COLUMN - p.length))
    p.token(TokenKind.Comment, predecessors.length > 0 ? '; preds = ' : '; No predecessors!')
    for (let index = predecessors.length - 1; index >= 0; index--) {
      p.local(predecessors[index])
      if (index > 0) p.comma()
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
