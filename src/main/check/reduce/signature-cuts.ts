/** Cuts of what a function takes and gives. */
import type { Body } from '../../ir/body'
import { usesOfGlobal } from '../../ir/module-uses'
import { Op, Trait } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { eraseIfDead } from '../../passes/dead-code'
import type { Cut, Draft } from './draft'
import { endWith, isJump } from './flow-cuts'
import { replace, reshapable } from './value-cuts'

export const unusedParameters: Cut = {
  name: 'arguments',
  edits: (draft) =>
    draft.module.definitions().flatMap((global) => {
      const { body } = global
      const unused = body.arguments().filter((argument) => !body.hasUses(argument))
      if (unused.length === 0) return []
      const calls = usesOfGlobal(draft.module, global).flatMap((use) =>
        use.kind === 'instruction' && use.body.is(use.inst, Trait.Call) && use.body.callee(use.inst) === global.value
          ? use
          : [],
      )
      return unused.map((argument) => () => {
        draft.parametersOf(body).splice(argument - 1, 1)
        for (const call of calls) dropArgument(draft, call.body, call.inst, argument - 1)
      })
    }),
}

function dropArgument(draft: Draft, body: Body, call: Value, position: number): void {
  const signature = body.signature(call)
  const { returnType, params, varArg } = signature.type
  const type = body.module.types.function(returnType, params.toSpliced(position, 1), varArg)
  const detail = { ...signature, type, paramAttributes: signature.paramAttributes.toSpliced(position, 1) }
  draft.edit(body).update(call, { operands: body.operands(call).toSpliced(position, 1), detail })
}

/** Has a block that returns give a value, whatever its type. Every other `ret` gives zero. */
function giveBack(draft: Draft, body: Body, block: Value, value: Value): void {
  const edit = draft.edit(body)
  const type = body.type(value)
  const exits = body.instructions().filter((inst) => body.opcode(inst) === Op.Ret)
  const results = exits.flatMap((exit) => body.operands(exit))
  for (const exit of exits) {
    edit.update(exit, { operands: [body.block(exit) === block ? value : body.module.constants.zero(type)] })
  }
  for (const result of results) eraseIfDead(edit, result)
  draft.setReturnType(body, type)
}

/** Tries the edits that `find` gives one at a time, in those functions whose type may change. */
const newResults = (find: (draft: Draft, body: Body, inst: Value) => (() => void)[]): Cut => ({
  name: 'results',
  isExclusive: true,
  edits(draft) {
    const free = reshapable(draft)
    return draft.forInstructions((body, inst) => free.has(body.global) && find(draft, body, inst))
  },
})

/** In a block that returns, gives an operand of the result, or of a store or a call, which then goes. */
export const earlierResults = newResults((draft, body, inst) => {
  const block = body.block(inst)
  const last = body.last(block)
  const isEffect = [Op.Store, Op.Call].includes(body.opcode(inst)) && !body.hasUses(inst)
  if (body.opcode(last) !== Op.Ret || !(isEffect || body.operands(last).includes(inst))) return []
  const values = body.operands(inst).filter((value) => body.isInstruction(value))
  return values.map((value) => () => {
    giveBack(draft, body, block, value)
    if (body.isInstruction(inst)) replace(draft, body, inst, () => draft.likely(body, inst))
  })
})

/** In place of a jump, returns what the block passes on. This takes away a loop that only surrounds the fault. */
export const resultsOfBlocks = newResults((draft, body, inst) => {
  const block = body.block(inst)
  const isPassedOn = body.users(inst).some((user) => body.block(user) !== block || body.opcode(user) === Op.Phi)
  if (!isPassedOn || block === body.entry || !isJump(body, body.last(block))) return []
  const edit = (): void => {
    endWith(draft, body, body.last(block), 0)
    giveBack(draft, body, block, inst)
  }
  return [edit]
})
