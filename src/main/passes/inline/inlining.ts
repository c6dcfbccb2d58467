import type { Body } from '../../ir/body'
import { layoutOf } from '../../ir/data-layout'
import { derivedName, type Editor, type Place } from '../../ir/editor'
import { callHasAttribute } from '../../ir/effects'
import type { Instruction } from '../../ir/instruction'
import { intrinsicName } from '../../ir/intrinsics'
import { Flag, Op, Trait } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { isLocal, isNode, type Value } from '../../ir/value'
import { ValueMapper } from '../../ir/value-mapper'
import { unwindTarget } from './legality'
import { InlinedMetadata } from './metadata'
import { copyBytes, hasLifetimeMarkers, markLifetime } from './slots'
import { moveUnwindEdge, splitAt } from './split'

/** Whether a call's block can take the callee's code as it is, with no split. */
export function isStraight(caller: Body, call: Value, callee: Body): boolean {
  return caller.opcode(call) === Op.Call && callee.opcode(callee.last(callee.entry)) === Op.Ret
}

/** Puts a copy of a callee in place of one call. */
export class Inlining {
  private readonly locals: ValueMapper
  private readonly metadata: InlinedMetadata
  private readonly pairs: { copy: Value; original: Value }[] = []
  /** The new slots that have no lifetime markers of their own. */
  private readonly slots: Value[] = []
  /** Where the callee's calls must unwind to, or 0; and the blocks that then do. */
  private readonly pad: Value
  private readonly throwers: Value[] = []
  /** A `tail` call promises to touch no slot of its caller. That holds on only if this call promised it too. */
  private keepsTailCalls: boolean

  /** `blocks` are the callee's reachable blocks, each after its dominators. */
  constructor(
    private readonly edit: Editor,
    private readonly call: Value,
    private readonly callee: Body,
    private readonly blocks: readonly Value[],
  ) {
    const { body } = edit
    this.locals = new ValueMapper(edit.module, { noModuleLevelChanges: true })
    this.metadata = new InlinedMetadata(body, call)
    const mayUnwind = body.opcode(call) === Op.Invoke && !callHasAttribute(body, call, 'nounwind')
    this.pad = mayUnwind ? unwindTarget(body, call) : 0
    this.keepsTailCalls = body.has(call, Flag.Tail)
  }

  run(isFirstSplit: boolean): void {
    const { edit, call, callee } = this
    const { body } = edit
    this.setUpFrame()
    const result = isStraight(body, call, callee) ? this.copyStraight() : this.copyBlocks(isFirstSplit)
    for (const slot of this.slots) markLifetime(edit, call, slot, 'end')
    if (body.opcode(call) === Op.Invoke) {
      moveUnwindEdge(edit, unwindTarget(body, call), body.block(call), this.throwers)
      this.branch(call, body.operand(call, body.operandCount(call) - 3))
    }
    // The phi of a pad that nothing reaches any more may have been the result.
    const isUsable = result && result !== call && (!isLocal(result) || body.opcode(result) !== Op.None)
    if (body.type(call).kind === 'void') edit.erase(call)
    else edit.replace(call, isUsable ? result : edit.module.constants.poison(body.type(call)))
    edit.explain({ copies: { from: callee.global, pairs: this.pairs } })
  }

  /** Binds the arguments, and puts the callee's slots and the copies of `byval` arguments in the caller's entry block. */
  private setUpFrame(): void {
    const { edit, call, callee } = this
    const { body, module } = edit
    const top = body.first(body.entry)
    const byValue: { slot: Value; source: Value; type: Type }[] = []
    for (const argument of callee.arguments()) {
      const source = body.operand(call, argument - 1)
      const sets = [callee.global.signature, body.signature(call)].map((each) => each?.paramAttributes[argument - 1])
      const [[byval], aligns] = ['byval', 'align'].map((name) =>
        sets.map((set) => set && module.attributes.find(set, name)),
      )
      const type = byval?.type
      this.locals.set(argument, source)
      if (!type) continue
      const alignments = aligns.map((align) => Number(align?.args[0] ?? 1))
      const alignment = Math.max(layoutOf(module).of(type)?.preferredAlign ?? 1, ...alignments)
      const alloca = {
        opcode: Op.Alloca,
        type: body.type(source),
        operands: [],
        elementType: type,
        alignment,
        location: 0,
      }
      const slot = edit.insert(top, alloca, this.nameFor(argument))
      this.locals.set(argument, slot)
      this.slots.push(slot)
      byValue.push({ slot, source, type })
      this.keepsTailCalls = false
    }
    for (const inst of callee.instructions(callee.entry)) {
      if (callee.opcode(inst) !== Op.Alloca) continue
      const slot = this.place(inst, top, this.describe(inst))
      if (!callee.has(inst, Flag.SwiftError) && !hasLifetimeMarkers(callee, inst)) this.slots.push(slot)
    }
    for (const slot of this.slots) markLifetime(edit, call, slot, 'start')
    for (const { slot, source, type } of byValue) copyBytes(edit, call, slot, source, type)
  }

  /** Gives the value returned, or 0. */
  private copyStraight(): Value {
    const { callee } = this
    const ret = callee.last(callee.entry)
    for (let inst = callee.first(callee.entry); inst !== ret; inst = callee.next(inst)) this.copy(inst, this.call)
    return this.returned(ret)
  }

  /** Gives the value returned, or 0. */
  private copyBlocks(isFirstSplit: boolean): Value {
    const { edit, call, callee, locals } = this
    const { body } = edit
    const head = body.block(call)
    const isNamed = callee.name(callee.entry) > 0 && callee.global.name > 0
    const tail = splitAt(
      edit,
      call,
      isNamed ? `${edit.module.nameOf(callee.global).slice(0, 200)}.exit` : '',
      isFirstSplit,
    )
    const reachable = new Set(this.blocks)
    for (const block of callee.blocks()) {
      if (reachable.has(block)) locals.set(block, edit.insertBlock(tail, this.nameFor(block)))
    }
    this.branch(head, locals.value(callee.entry))

    /** The copy of a block ends in another block where one of its calls has become an invoke. */
    const ends = new Map<Value, Value>()
    const returns: Value[] = []
    for (const block of this.blocks) {
      let end = locals.value(block)
      for (const inst of callee.instructions(block)) {
        if (callee.opcode(inst) === Op.Ret) {
          returns.push(this.returned(inst), end)
          this.pairs.push({ copy: this.branch(end, tail, this.locationFor(inst)), original: inst })
        } else if (this.pad && mayThrow(callee, inst)) end = this.copyAsInvoke(inst, end)
        else this.copy(inst, end)
      }
      ends.set(block, end)
    }
    for (const phi of this.blocks.flatMap((block) => callee.phis(block))) {
      for (let position = 0; position < callee.operandCount(phi); position += 2) {
        const from = ends.get(callee.operand(phi, position + 1))
        if (from) edit.addIncoming(locals.value(phi), this.operand(callee.operand(phi, position)), from)
      }
    }
    if (returns.length <= 2 || body.type(call).kind === 'void') return returns[0] ?? 0
    const phi = edit.insert(call, { opcode: Op.Phi, type: body.type(call), operands: returns })
    edit.takeName(phi, call)
    return phi
  }

  /** Gives the block in which the copy goes on. */
  private copyAsInvoke(inst: Value, block: Value): Value {
    const { edit } = this
    const next = edit.insertBlock(edit.body.next(block))
    const call = this.describe(inst)
    const operands = call.operands.toSpliced(-1, 0, next, this.pad)
    // The weights of a call are a count, where those of an invoke are one for each edge.
    const { metadata, atoms } = edit.module
    const attachments = metadata.listOf(
      metadata.attachments(call.attachments).filter(({ kind }) => atoms.text(kind) !== 'prof'),
    )
    this.place(inst, block, { ...call, opcode: Op.Invoke, operands, flags: 0, attachments })
    this.throwers.push(block)
    return next
  }

  private copy(inst: Value, place: Place): void {
    const { callee } = this
    const isDropped = callee.is(inst, Trait.DebugRecord) && !(this.metadata.callLocation && callee.location(inst))
    if (callee.opcode(inst) !== Op.Alloca && !isDropped) this.place(inst, place, this.describe(inst))
  }

  private place(original: Value, place: Place, instruction: Instruction): Value {
    const copy = this.edit.insert(place, instruction, this.nameFor(original))
    this.locals.set(original, copy)
    this.pairs.push({ copy, original })
    return copy
  }

  /** The copy of an instruction. That of a phi has no operands yet. */
  private describe(inst: Value): Required<Instruction> {
    const { callee, metadata } = this
    const copy = callee.describe(inst)
    const isRecord = callee.is(inst, Trait.DebugRecord)
    const declaresScope = intrinsicName(callee, inst) === 'llvm.experimental.noalias.scope.decl'
    copy.operands = (copy.opcode === Op.Phi ? [] : copy.operands).map((operand) => {
      if (!isNode(operand)) return this.operand(operand)
      if (isRecord) return metadata.recordOperand(operand)
      return declaresScope ? metadata.scopes(operand) : operand
    })
    if (!this.keepsTailCalls) copy.flags &= ~Flag.Tail
    copy.location = this.locationFor(inst)
    copy.attachments = metadata.attachments(copy.attachments)
    return copy
  }

  private operand(operand: Value): Value {
    const { callee, edit } = this
    if (callee.isMetadataWrapper(operand)) {
      const values = callee.operands(operand).map((value) => this.operand(value))
      return edit.wrapAsMetadata(callee.opcode(operand) === Op.ArgList ? Op.ArgList : Op.ValueAsMetadata, values)
    }
    // Only metadata can name a value that has not been copied by now.
    return isLocal(operand) ? this.locals.value(operand) || edit.module.constants.poison(callee.type(operand)) : operand
  }

  /** Code that has no source of its own counts as the call's. So does a call, which LLVM wants to have a location. */
  private locationFor(inst: Value): Value {
    const { callee, metadata } = this
    if (callee.location(inst)) return metadata.location(callee.location(inst))
    const hasSource = callee.module.metadata.attachment(callee.global.attachments, callee.module.dbg) !== 0
    const takesCalls = callee.is(inst, Trait.Call) || (!hasSource && callee.opcode(inst) !== Op.Alloca)
    return takesCalls ? metadata.callLocation : 0
  }

  private returned(ret: Value): Value {
    return this.callee.operandCount(ret) > 0 ? this.operand(this.callee.operand(ret, 0)) : 0
  }

  private branch(place: Place, target: Value, location?: Value): Value {
    return this.edit.insert(place, { opcode: Op.Br, type: this.edit.module.types.void, operands: [target], location })
  }

  /** `x.i` for `x`, and for `x.i` too, so that names do not grow with the depth of inlining. */
  private nameFor(original: Value): string {
    return derivedName(this.callee, original, '.i').replace(/\.i\d*\.i$/, '.i')
  }
}

function mayThrow(body: Body, inst: Value): boolean {
  if (body.opcode(inst) !== Op.Call || intrinsicName(body, inst) || callHasAttribute(body, inst, 'nounwind'))
    return false
  return body.module.constants.constant(body.callee(inst))?.assembly?.options.includes('unwind') ?? true
}
