import type { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import type { Journal, RankedTree, RewriteNote, RewriteOutcome } from '../../ir/journal'
import type { StepJournal } from '../../ir/module-editor'
import { Op, OPCODES } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { Edit, type RewriteExtras, type StoredRewrite, type StoredTree } from '../../store/rewrite-log'
import { Identity } from '../history/identity'
import type { LinePrinter } from './line-printer'

/** An instruction with more operands than this is wide. */
const WIDE = 32
/** Of wide instructions, in one function and step. Printing one again for each of its operands would be quadratic. */
const WIDE_OPERAND_BUDGET = 1_000_000

type IdentityOf = (global: Global) => Identity

/** Turns the edits of one step into rewrites to store. */
export class StepLog implements StepJournal {
  readonly outside: StoredRewrite[] = []
  readonly functions = new Map<Global, FunctionLog>()

  constructor(
    private readonly printer: LinePrinter,
    private readonly identityOf: IdentityOf,
  ) {}

  of(global: Global): Journal {
    const log = new FunctionLog(this.printer, global.body, this.identityOf)
    this.functions.set(global, log)
    return log
  }

  note(note: RewriteNote): void {
    this.outside.push(stored(this.printer, Identity.OWN, note))
  }
}

function stored(
  printer: LinePrinter,
  identity: Identity,
  { rule, subject, reason, bindings }: RewriteNote,
): StoredRewrite {
  const rewrite: StoredRewrite = [rule, printer.value(identity, subject), reason, []]
  if (bindings) {
    const values: RewriteExtras['bindings'] = {}
    for (const name in bindings) values[name] = printer.value(identity, bindings[name])
    rewrite[4] = { bindings: values }
  }
  return rewrite
}

class FunctionLog implements Journal {
  private readonly rewrites: StoredRewrite[] = []
  private readonly identity: Identity
  /** Those of the open rewrite. Any that come before the first are counted as its own. */
  private edits: (number | string)[] = []
  /** Locals to print when the rewrite ends, so that each is printed once, and whole. */
  private readonly stale = new Set<Value>()
  private wideOperands = 0
  /** The locals below this were there before the open rewrite. */
  private known: number

  constructor(
    private readonly printer: LinePrinter,
    private readonly body: Body,
    private readonly identityOf: IdentityOf,
  ) {
    this.identity = identityOf(body.global)
    this.known = body.idLimit
  }

  /** Ends the last rewrite. */
  finish(): StoredRewrite[] {
    this.writeStale()
    return this.rewrites
  }

  begin(_: Body, note: RewriteNote): void {
    const rewrite = stored(this.printer, this.identity, note)
    if (this.rewrites.length === 0) rewrite[3] = this.edits
    else this.writeStale()
    this.edits = rewrite[3]
    this.rewrites.push(rewrite)
    if (note.tree) this.extras().before = this.tree(note.tree)
  }

  explain({ tree, copies }: RewriteOutcome): void {
    if (tree) this.extras().after = this.tree(tree)
    if (!copies) return
    const theirs = this.identityOf(copies.from)
    this.extras().copies = {
      function: this.body.module.nameOf(copies.from),
      pairs: copies.pairs.map(({ copy, original }) => [this.identity.idOf(copy), theirs.idOf(original)]),
    }
  }

  placed(local: Value): void {
    const { body, identity } = this
    if (body.opcode(local) === Op.Block)
      this.edits.push(Edit.PlaceBlock, identity.idOf(local), identity.idOf(body.next(local)))
    else
      this.edits.push(
        Edit.PlaceInstruction,
        identity.idOf(local),
        identity.idOf(body.previous(local) || body.block(local)),
      )
    // One that only moves keeps its text.
    if (local >= this.known) this.stale.add(local)
  }

  changed(local: Value): void {
    this.stale.add(local)
  }

  replaced(local: Value, replacement: Value): void {
    this.edits.push(Edit.Replace, this.identity.idOf(local), this.printer.value(this.identity, replacement))
  }

  erased(local: Value): void {
    this.edits.push(Edit.Erase, this.identity.idOf(local))
  }

  private writeStale(): void {
    const { body, identity, printer } = this
    this.known = body.idLimit
    if (this.stale.size === 0) return
    for (const local of this.stale) {
      if (body.opcode(local) === Op.None) continue
      const line = body.isInstruction(local) ? this.line(local) : ''
      this.edits.push(Edit.Write, identity.idOf(local), printer.nameFor(body, local), line)
    }
    this.stale.clear()
  }

  private line(inst: Value): string {
    const count = this.body.operandCount(inst)
    if (count <= WIDE || (this.wideOperands += count) <= WIDE_OPERAND_BUDGET)
      return this.printer.line(this.body, this.identity, inst)
    return `${OPCODES[this.body.opcode(inst)].name} ; ${count} operands, which show after the step's last rewrite`
  }

  private extras(): RewriteExtras {
    const rewrite = this.rewrites.at(-1)
    return rewrite ? (rewrite[4] ??= {}) : {}
  }

  private tree(tree: RankedTree): StoredTree {
    return tree.map(({ value, isLeaf, rank, parent }) => [
      this.printer.value(this.identity, value),
      isLeaf ? null : OPCODES[this.body.opcode(value)].name,
      rank,
      parent,
    ])
  }
}
