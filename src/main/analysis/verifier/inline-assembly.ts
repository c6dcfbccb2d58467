import { counted } from '../../../shared/display/format'
import type { Body } from '../../ir/body'
import type { InlineAssembly } from '../../ir/constants'
import { Op } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import { type Checker } from './checker'

interface Constraint {
  text: string
  role: 'output' | 'input' | 'label' | 'clobber'
  /** It takes an argument that points to its operand. */
  indirect: boolean
}

/** A prefix, modifiers, and then registers in braces, letters, or the numbers of outputs. */
const CONSTRAINT = /^(?:~(?=\{)|=\*?&?|!?\*?)%?(?![~&*%#])(?:\{[^}]*\}|[^{])+$/

const ROLES: Record<string, Constraint['role'] | undefined> = { '=': 'output', '~': 'clobber', '!': 'label' }

export function checkInlineAssembly(check: Checker, body: Body, call: Value, assembly: InlineAssembly): void {
  const { type, paramAttributes } = body.signature(call)
  const written = body.module.atoms.text(assembly.constraints)
  const constraints = (written ? written.split(',') : []).map((text): Constraint => ({
    text,
    role: ROLES[text[0]] ?? 'input',
    indirect: /^=?\*/.test(text),
  }))
  const before = check.count
  checkOrder(check, constraints)
  if (check.count > before) return
  const passed = constraints.filter(({ role, indirect }) => role === 'input' || indirect)
  checkOutputs(
    check,
    type.returnType,
    constraints.filter(({ role, indirect }) => role === 'output' && !indirect).length,
  )
  if (type.varArg) check.error`inline assembly cannot take variable arguments`
  if (passed.length !== paramAttributes.length) {
    return check.error`the constraints "${written}" need ${counted(passed.length, 'argument')}, not ${paramAttributes.length}`
  }
  passed.forEach(({ text, indirect }, index) => {
    const argument = type.subtypes[index + 1]
    const hasElementType = check.attributes(paramAttributes[index]).has('elementtype')
    if (indirect && argument.kind !== 'pointer') check.error`the constraint "${text}" needs a pointer, not ${argument}`
    else if (indirect && !hasElementType) check.error`the constraint "${text}" needs elementtype on its argument`
    else if (hasElementType && !indirect) check.error`elementtype needs an indirect constraint, not "${text}"`
  })
  const labels = constraints.filter(({ role }) => role === 'label').length
  const isCallBr = body.opcode(call) === Op.CallBr
  const targets = isCallBr ? body.successors(body.block(call)).length - 1 : 0
  // LLVM 14 passes each target as a `blockaddress` argument instead.
  const addresses = body.operands(call).filter((value) => body.module.constants.kind(value) === 'blockaddress').length
  if (labels !== targets && (labels > 0 || addresses < targets)) {
    check.error`there must be one label constraint for each indirect target: ${targets}, not ${labels}`
  }
}

function checkOrder(check: Checker, constraints: readonly Constraint[]): void {
  let latest: Constraint['role'] = 'output'
  for (const { text, role } of constraints) {
    const tied = /^\d+$/.test(text) ? constraints.at(Number(text)) : null
    if (!CONSTRAINT.test(text)) check.error`"${text}" is not a constraint`
    else if (tied !== null && tied?.role !== 'output') {
      check.error`the constraint "${text}" must be the number of an output`
    } else if (role === 'output' ? latest !== 'output' : role !== 'clobber' && latest === 'clobber') {
      check.error`the ${role} constraint "${text}" must come before any ${latest}`
    } else latest = role
  }
}

function checkOutputs(check: Checker, result: Type, outputs: number): void {
  const isStruct = result.kind === 'struct'
  if (outputs === 0 && result.kind !== 'void') {
    check.error`inline assembly with no output must return void, not ${result}`
  } else if (outputs === 1 && isStruct) check.error`inline assembly with one output cannot return the struct ${result}`
  else if (outputs > 1 && (!isStruct || result.subtypes.length !== outputs)) {
    check.error`inline assembly with ${outputs} outputs must return a struct of ${outputs} fields, not ${result}`
  }
}
