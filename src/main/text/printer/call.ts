import type { Body } from '../../ir/body'
import { Flag, Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { Char, Token } from '../lexer'
import { printAttributes } from './attributes'
import { between, continueLine, printTyped, printTypedOperands, printValue } from './operand'
import type { Printer } from './printer'
import { closeParameters, printAddressSpace, printType } from './type'

/** `call`, `invoke` or `callbr`, after its flags. */
export function printCall(p: Printer, body: Body, call: Value): void {
  const { type, convention, returnAttributes, paramAttributes, functionAttributes, bundles } = body.signature(call)
  const callee = body.callee(call)
  p.trailing(convention)
  printAttributes(p, returnAttributes)
  const { addressSpace } = body.type(callee)
  if (addressSpace !== 0 || p.module.programAddressSpace !== 0) printAddressSpace(p, ' ', addressSpace)
  p.byte(Char.Space)
  printType(p, type.varArg ? type : type.returnType)
  p.byte(Char.Space)
  printValue(p, callee)

  p.byte(Token.OpenParen)
  let position = 0
  for (; position < paramAttributes.length; position++) {
    const argument = body.operand(call, position)
    if (position > 0) p.comma()
    printType(p, body.type(argument))
    printAttributes(p, paramAttributes[position])
    p.byte(Char.Space)
    printValue(p, argument)
  }
  closeParameters(p, position, body.has(call, Flag.MustTail) && body.global.valueType.varArg)
  printAttributes(p, functionAttributes)

  if (bundles.length > 0) {
    p.text(' [ ')
    p.list(bundles, ({ tag, count }) => {
      p.string(tag)
      p.text('(')
      printTypedOperands(p, body, call, position, (position += count))
      p.text(')')
    })
    p.text(' ]')
  }
  const opcode = body.opcode(call)
  if (opcode !== Op.Invoke && opcode !== Op.CallBr) return
  continueLine(p, 'to')
  p.byte(Char.Space)
  printTyped(p, body, body.operand(call, position))
  if (opcode === Op.Invoke) between(p, 'unwind')
  else p.text(' [')
  printTypedOperands(p, body, call, position + 1, body.operandCount(call) - 1)
  if (opcode === Op.CallBr) p.text(']')
}
