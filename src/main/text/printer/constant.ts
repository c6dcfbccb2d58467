import { TokenKind } from '../../../shared/model/code'
import type { Constant } from '../../ir/constants'
import { Global } from '../../ir/global'
import { Flag, FLAG_WORDS, hasTrait, OPCODES, Trait, type Flags } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { writeFloat } from '../floats'
import { Char } from '../lexer'
import type { Printer } from './printer'
import { printStruct, printType } from './type'

const FLAGS = [...FLAG_WORDS]

/** Each flag after a space. */
export function printFlags(p: Printer, flags: Flags): void {
  let rest = flags & Flag.InBounds ? flags & ~Flag.Nusw : flags
  for (let index = 0; rest !== 0 && index < FLAGS.length; index++) {
    const flag = FLAGS[index][1]
    if ((rest & flag) !== flag) continue
    p.trailing(FLAGS[index][0])
    rest &= ~flag
  }
}

export function printGlobalName(p: Printer, global: Global): void {
  p.named(global.kind === 'missing' ? TokenKind.Missing : TokenKind.Global, Char.At, global.name)
}

export function printTypedConstant(p: Printer, value: Value): void {
  printType(p, p.module.typeOf(value))
  p.byte(Char.Space)
  printConstant(p, value)
}

export function printConstant(p: Printer, value: Value): void {
  const constant = p.module.constants.get(value)
  if (constant instanceof Global) printGlobalName(p, constant)
  else if (constant.kind !== 'integer') printOtherConstant(p, constant)
  else if (constant.type.bits === 1) p.token(TokenKind.Number, constant.integer === 0n ? 'false' : 'true')
  else p.token(TokenKind.Number, (constant.spelling ||= String(constant.integer)))
}

function printOtherConstant(p: Printer, constant: Constant): void {
  const { kind, type, operands, assembly } = constant
  const printOperand = (operand: Value): void => printTypedConstant(p, operand)
  switch (kind) {
    case 'float':
      return p.token(TokenKind.Number, (constant.spelling ||= writeFloat(type, constant.integer)))
    case 'string':
      return p.string(constant.bytes, 'c')
    case 'aggregate':
      if (type.kind === 'struct') return printStruct(p, type.packed, operands, printOperand)
      p.text(type.kind === 'array' ? '[' : '<')
      p.list(operands, printOperand)
      return p.text(type.kind === 'array' ? ']' : '>')
    case 'expression':
      return printExpression(p, constant)
    case 'splat':
    case 'ptrauth':
      p.keyword(kind)
      p.text(' (')
      p.list(operands, printOperand)
      return p.text(')')
    case 'blockaddress': {
      const global = p.module.global(operands[0])
      p.keyword(kind)
      p.text('(')
      printConstant(p, operands[0])
      p.comma()
      p.blockLabel(global?.hasBody ? global.body : null, constant.label)
      return p.text(')')
    }
    case 'dso_local_equivalent':
    case 'no_cfi':
      p.leading(kind)
      return printConstant(p, operands[0])
    default:
      p.keyword(kind)
      if (!assembly) return
      for (const option of assembly.options) p.trailing(option)
      p.byte(Char.Space)
      p.list([assembly.code, assembly.constraints], (atom) => p.string(atom))
  }
}

function printExpression(
  p: Printer,
  { opcode, flags, predicate, elementType, operands, indices, inRange, type }: Constant,
): void {
  p.token(TokenKind.Opcode, OPCODES[opcode].name)
  printFlags(p, flags)
  p.trailing(predicate)
  if (inRange.length === 2) p.trailing(`inrange(${inRange.join(', ')})`)
  p.text(' (')
  if (elementType) {
    printType(p, elementType)
    p.comma()
  }
  p.list(operands, (operand, position) => {
    if (inRange.length === 1 && Number(inRange[0]) === position) p.leading('inrange')
    printTypedConstant(p, operand)
  })
  printIndices(p, indices)
  if (hasTrait(opcode, Trait.Cast)) {
    p.trailing('to')
    p.byte(Char.Space)
    printType(p, type)
  }
  p.text(')')
}

export function printIndices(p: Printer, indices: readonly number[]): void {
  for (const index of indices) {
    p.comma()
    p.integer(index)
  }
}
