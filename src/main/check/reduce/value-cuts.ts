/** Cuts of instructions and operands. */
import type { Body } from '../../ir/body'
import { isTriviallyDead } from '../../ir/effects'
import type { Global } from '../../ir/global'
import { Op, Trait } from '../../ir/opcodes'
import { isLocal, type Value } from '../../ir/value'
import { eraseIfDead } from '../../passes/dead-code'
import type { Cut, Draft } from './draft'

const canGo = (body: Body, inst: Value): boolean => !body.is(inst, Trait.Terminator | Trait.Pad)

/** Whether its type may change: nothing calls it, and if there is a witness, that starts in it. */
export function reshapable({ module, entry }: Draft): Set<Global> {
  const functions = entry ? [entry].filter((each) => module.nameOf(each) !== 'main') : module.definitions()
  const operands = module
    .definitions()
    .flatMap(({ body }) => body.instructions().flatMap((inst) => body.operands(inst)))
  const used = new Set(operands)
  return new Set(functions.filter(({ value }) => !used.has(value)))
}

/** Replaces an instruction, and erases what only it used. */
export function replace(draft: Draft, body: Body, inst: Value, replacement: () => Value): void {
  const operands = body.operands(inst)
  if (body.hasUses(inst)) draft.edit(body).replaceAllUses(inst, replacement())
  if (!body.hasUses(inst)) draft.edit(body).erase(inst)
  for (const operand of operands) eraseIfDead(draft.edit(body), operand)
}

export const deadCode: Cut = {
  name: 'instructions',
  edits: (draft) =>
    draft.forInstructions((body, inst) => isTriviallyDead(body, inst) && (() => eraseIfDead(draft.edit(body), inst))),
}

export const callsOfDefinitions: Cut = {
  name: 'calls',
  edits: (draft) =>
    draft.forInstructions((body, inst) => {
      const callee = body.opcode(inst) === Op.Call ? body.module.global(body.callee(inst)) : null
      return !!callee?.hasBody && (() => replace(draft, body, inst, () => draft.likely(body, inst)))
    }),
}

/** Stores, calls and whatever else has no result that is used. */
export const effects: Cut = {
  name: 'instructions',
  edits: (draft) =>
    draft.forInstructions(
      (body, inst) => canGo(body, inst) && !body.hasUses(inst) && (() => replace(draft, body, inst, () => 0)),
    ),
}

/** An argument hides its value from the pass, so this keeps more faults than a constant does. */
export const resultsToArguments: Cut = {
  name: 'instructions',
  edits(draft) {
    const free = reshapable(draft)
    return draft.forInstructions(
      (body, inst) =>
        free.has(body.global) &&
        canGo(body, inst) &&
        body.hasUses(inst) &&
        (() => replace(draft, body, inst, () => draft.addParameter(body, inst))),
    )
  },
}

export const resultsToConstants: Cut = {
  name: 'instructions',
  edits: (draft) =>
    draft.forInstructions(
      (body, inst) =>
        canGo(body, inst) && body.hasUses(inst) && (() => replace(draft, body, inst, () => draft.likely(body, inst))),
    ),
}

/** Puts in an instruction's place the first or the last of its operands that have its type and are no constants. */
export const resultsToOperands = (which: 0 | -1): Cut => ({
  name: 'instructions',
  edits: (draft) =>
    draft.forInstructions((body, inst) => {
      const fits = (operand: Value): boolean =>
        operand !== inst && body.type(operand) === body.type(inst) && !body.module.constants.constant(operand)
      const choose = (): Value | undefined => body.operands(inst).filter(fits).at(which)
      if (!canGo(body, inst) || !body.hasUses(inst) || !choose()) return false
      return () => replace(draft, body, inst, () => choose() ?? inst)
    }),
})

/** An edit for each operand that `fits`, but for a callee. */
function forOperands(
  draft: Draft,
  fits: (body: Body, operand: Value) => boolean,
  replacement: (body: Body, operand: Value) => Value,
): (() => void)[] {
  return draft.forInstructions((body, inst) => {
    const operands = body.operands(inst).slice(0, body.is(inst, Trait.Call | Trait.DebugRecord) ? -1 : undefined)
    return operands.flatMap((operand, position) =>
      fits(body, operand) ? () => draft.edit(body).setOperand(inst, position, replacement(body, operand)) : [],
    )
  })
}

const isAddress = ({ module }: Body, value: Value): boolean =>
  module.global(value) !== null || module.constants.kind(value) === 'expression'

export const addressesToArguments: Cut = {
  name: 'operands',
  edits(draft) {
    const free = reshapable(draft)
    const made = new Map<string, Value>()
    return forOperands(
      draft,
      (body, operand) => free.has(body.global) && isAddress(body, operand),
      (body, operand) => {
        const key = `${body.global.value} ${operand}`
        made.set(key, made.get(key) ?? draft.addParameter(body, operand))
        return made.get(key) as Value
      },
    )
  },
}

/** One use at a time, where other cuts take all the uses of a value. */
export const operandsToConstants: Cut = {
  name: 'operands',
  edits: (draft) =>
    forOperands(
      draft,
      (body, operand) =>
        isLocal(operand)
          ? body.opcode(operand) !== Op.Block && body.uses(operand).length > 1
          : isAddress(body, operand),
      (body, operand) => draft.likely(body, operand),
    ),
}
