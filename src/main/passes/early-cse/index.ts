import { dominators, type Dominators } from '../../analysis/dominators'
import type { Body } from '../../ir/body'
import type { Editor } from '../../ir/editor'
import { callHasAttribute, Effect, effectsOf, isTriviallyDead } from '../../ir/effects'
import { Flag, Op, Trait } from '../../ir/opcodes'
import { isLocal, type Value } from '../../ir/value'
import { eraseUnused, eraseWithOperands, UNUSED_RULE } from '../dead-code'
import type { FunctionPass } from '../pass'
import { simplifyInstruction } from '../simplify'
import { areEquivalent, Available, resultOf } from './available'

export const earlyCse: FunctionPass = {
  name: 'early-cse',
  summary: 'Reuses results that a dominating instruction has already computed, loaded or stored',
  unit: 'function',
  rules: {
    'common-expression': 'An instruction that repeats a dominating one is that one, with the flags that both have',
    'common-load': 'A load that repeats a dominating one, with no write between them, is that one',
    'forward-store': 'A load of what a dominating store wrote, with no write between them, is the stored value',
    'redundant-store': 'A store of the value that is already there goes',
    'overwritten-store': 'A store goes if its block overwrites it before anything can read it',
    'known-condition': 'Below one edge of a branch, its condition is true or false',
    simplify: 'An instruction that equals a constant or an existing value is replaced by it',
    ...UNUSED_RULE,
  },
  run: (edit, analyses) => new Walk(edit, analyses.get(dominators, edit.body)).run(),
}

/** One walk down the dominator tree. */
class Walk {
  private readonly body: Body
  private readonly available: Available
  /** By condition: a block that is entered only on one edge of a branch on it. */
  private readonly decidedIn: Int32Array
  /** Two places have the same generation only if nothing can write to memory between them. */
  private generation = 0
  private generationCount = 0
  /** The latest store of this block, while nothing can have seen it. */
  private unseenStore: Value = 0

  constructor(
    private readonly edit: Editor,
    private readonly tree: Dominators,
  ) {
    this.body = edit.body
    this.available = new Available(edit.body)
    this.decidedIn = new Int32Array(edit.body.idLimit)
  }

  run(): void {
    const { body, tree, available } = this
    // By depth: how things stood at the end of the current block's dominator.
    const tops = [available.top]
    const generations = [0]
    for (const block of tree.treeOrder()) {
      const depth = tree.depth(block)
      const from = body.onlyPredecessor(block)
      available.returnTo(tops[depth - 1])
      this.generation = from ? generations[depth - 1] : ++this.generationCount
      this.unseenStore = 0
      const branch = from && body.last(from)
      if (body.opcode(branch) === Op.Br && body.operandCount(branch) === 3 && isLocal(body.operand(branch, 0))) {
        this.decidedIn[body.operand(branch, 0)] = block
      }
      for (let inst = body.first(block); inst; inst = body.next(inst)) this.visit(inst)
      tops[depth] = available.top
      generations[depth] = this.generation
    }
  }

  private visit(inst: Value): void {
    const { body, edit } = this
    const opcode = body.opcode(inst)
    if (opcode === Op.None || body.is(inst, Trait.DebugRecord)) return
    if (isTriviallyDead(body, inst)) return eraseUnused(edit, inst)
    if (opcode !== Op.Phi && body.operandCount(inst) > 0) this.applyCondition(inst)
    if (body.is(inst, Trait.Pure) || opcode === Op.Phi || opcode === Op.Freeze) {
      if (!this.simplify(inst)) this.reuse(inst, 0)
      return
    }
    const effects = effectsOf(body, inst)
    const isPlain = !body.has(inst, Flag.Atomic | Flag.Volatile)
    if (opcode === Op.Store && isPlain) return this.visitStore(inst)
    if (effects & Effect.Writes) this.generation = ++this.generationCount
    else if (opcode === Op.Load ? isPlain : opcode === Op.Call && isRepeatable(body, inst)) {
      if (this.reuse(inst, effects & Effect.Reads ? this.generation : 0)) return
    }
    if (effects) this.unseenStore = 0
  }

  private applyCondition(inst: Value): void {
    const { body, edit } = this
    const condition = body.operand(inst, 0)
    const block = isLocal(condition) ? this.decidedIn[condition] : 0
    if (!block || !this.tree.dominates(block, body.block(inst))) return
    const holds = body.operand(body.last(this.tree.parent(block)), 1) === block
    const reason = `every path here takes the edge where the condition is ${holds}`
    edit.rewrite({ rule: 'known-condition', subject: inst, reason, bindings: { condition } })
    edit.setOperand(inst, 0, body.module.constants.integer(body.type(condition), holds ? 1 : 0))
  }

  private simplify(inst: Value): boolean {
    const found = simplifyInstruction(this.body, inst, this.tree)
    if (!found) return false
    this.edit.rewrite({ rule: 'simplify', subject: inst, reason: found.reason, bindings: { value: found.value } })
    this.edit.replaceAllUses(inst, found.value)
    eraseWithOperands(this.edit, inst)
    return true
  }

  /** Replaces an instruction by an equal one at hand or, if there is none, keeps it at hand. */
  private reuse(inst: Value, generation: number): boolean {
    const { body, edit } = this
    const earlier = this.available.find(inst, generation)
    if (!earlier) {
      this.available.add(inst, generation)
      return false
    }
    const value = resultOf(body, earlier)
    const isLoad = body.opcode(inst) === Op.Load
    const rule = value !== earlier ? 'forward-store' : isLoad ? 'common-load' : 'common-expression'
    const reason = generation
      ? 'an earlier instruction has this value, and nothing writes to memory in between'
      : 'an equal instruction dominates it'
    edit.rewrite({ rule, subject: inst, reason, bindings: { earlier } })
    if (value === earlier) keepCommonClaims(edit, earlier, inst)
    edit.replace(inst, value)
    return true
  }

  private visitStore(store: Value): void {
    const { body, edit, unseenStore } = this
    const earlier = this.available.find(store, this.generation)
    if (earlier && resultOf(body, earlier) === body.operand(store, 0)) {
      const reason = 'memory already holds that value there'
      edit.rewrite({ rule: 'redundant-store', subject: store, reason, bindings: { earlier } })
      return eraseWithOperands(edit, store)
    }
    if (unseenStore && areEquivalent(body, store, unseenStore)) {
      const reason = 'a later store overwrites it, and nothing reads memory in between'
      edit.rewrite({ rule: 'overwritten-store', subject: unseenStore, reason, bindings: { later: store } })
      eraseWithOperands(edit, unseenStore)
    }
    this.available.add(store, (this.generation = ++this.generationCount))
    this.unseenStore = store
  }
}

/** Whether a call that does not write gives the same result when it is made again. */
function isRepeatable(body: Body, call: Value): boolean {
  const { kind } = body.type(call)
  if (kind === 'void' || kind === 'token' || body.has(call, Flag.MustTail)) return false
  // A coroutine may wake on another thread, and some calls that read no memory tell which thread they are on.
  const attributes = body.global.signature?.functionAttributes
  if (attributes && body.module.attributes.has(attributes, 'presplitcoroutine')) return false
  return !callHasAttribute(body, call, 'convergent')
}

/** Flags and metadata can make a result poison, so the survivor keeps only those that both instructions have. */
function keepCommonClaims(edit: Editor, kept: Value, gone: Value): void {
  const { body } = edit
  const { metadata } = edit.module
  const flags = body.flags(kept) & (body.flags(gone) | Flag.TailKind)
  if (flags !== body.flags(kept)) edit.update(kept, { flags })
  if (body.attachments(kept) === 0) return
  const own = metadata.attachments(body.attachments(kept))
  const common = own.filter(({ kind, node }) => metadata.attachment(body.attachments(gone), kind) === node)
  if (common.length < own.length) edit.update(kept, { attachments: metadata.listOf(common) })
}
