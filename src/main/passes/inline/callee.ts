import type { Analysis } from '../../analysis/analyses'
import { dominators } from '../../analysis/dominators'
import { elementCount } from '../../analysis/stack-slots'
import type { Body } from '../../ir/body'
import { layoutOf } from '../../ir/data-layout'
import { callHasAttribute } from '../../ir/effects'
import { intrinsicName } from '../../ir/intrinsics'
import { Flag, Op, OPCODES, Trait } from '../../ir/opcodes'
import { isNode, type Value } from '../../ir/value'

/** What the inliner needs to know of a function's code, whoever calls it. */
export interface CalleeSummary {
  /** The reachable blocks, each after its dominators. Only these are copied and counted. */
  blocks: readonly Value[]
  /** Instructions, without debug records. */
  size: number
  /** The bytes of its stack slots. */
  frame: number
  hasLoop: boolean
  handlesExceptions: boolean
  /** Why it cannot be copied anywhere, or null. */
  obstacle: string | null
}

/** Debug information does not count as size, so it has limits of its own, which only generated code reaches. */
const MOST_RECORDS = 5000
const DEEPEST_INLINING = 200

/** Intrinsics that belong to the frame or the body of the function that calls them. */
const FRAME_INTRINSICS = new RegExp(
  String.raw`^llvm\.(va_start|localescape|gcroot|stackprotector|returnaddress|addressofreturnaddress|frameaddress|` +
    String.raw`sponentry|icall\.branch\.funnel|swift\.async|call\.preallocated|coro|eh\.(?!typeid)\w+|seh|` +
    String.raw`experimental\.(deoptimize|guard|convergence|gc|patchpoint|stackmap))(\.|$)`,
)

export const calleeSummary: Analysis<CalleeSummary> = {
  flowOnly: false,
  compute(body, analyses) {
    const blocks = analyses.get(dominators, body).order
    const summary: CalleeSummary = {
      blocks,
      size: 0,
      frame: 0,
      hasLoop: false,
      handlesExceptions: false,
      obstacle: null,
    }
    const seen = new Set<Value>()
    let records = 0
    for (const block of blocks) {
      seen.add(block)
      summary.hasLoop ||= body.successors(block).some((successor) => seen.has(successor))
      for (let inst = body.first(block); inst; inst = body.next(inst)) {
        if (body.is(inst, Trait.DebugRecord)) records++
        else summary.size++
        if (isStaticAlloca(body, inst)) summary.frame += slotSize(body, inst)
        summary.handlesExceptions ||= body.opcode(inst) === Op.LandingPad || body.opcode(inst) === Op.Resume
        summary.obstacle ??= obstacleIn(body, inst)
      }
    }
    if (records > MOST_RECORDS) summary.obstacle ??= `it has more than ${MOST_RECORDS} debug records`
    if (body.global.addressTaken.length > 0) summary.obstacle ??= 'the address of one of its blocks is taken'
    return summary
  },
}

/** Whether an instruction is an `alloca` of fixed size in the entry block. */
export function isStaticAlloca(body: Body, inst: Value): boolean {
  if (body.opcode(inst) !== Op.Alloca || body.block(inst) !== body.entry || body.has(inst, Flag.InAlloca)) return false
  return elementCount(body, inst) !== null
}

function slotSize(body: Body, alloca: Value): number {
  return (layoutOf(body.module).of(body.elementType(alloca))?.size ?? 0) * (elementCount(body, alloca) ?? 0)
}

function obstacleIn(body: Body, inst: Value): string | null {
  const opcode = body.opcode(inst)
  const { metadata } = body.module
  let depth = 0
  for (let at = body.location(inst); isNode(at); at = metadata.field(at, 'inlinedAt')) {
    if (++depth > DEEPEST_INLINING) return `its code has been inlined ${DEEPEST_INLINING} levels deep`
  }
  if (opcode === Op.Alloca && !isStaticAlloca(body, inst)) return 'it allocates stack space as it runs'
  if (opcode === Op.IndirectBr || opcode === Op.CallBr || (opcode !== Op.LandingPad && body.is(inst, Trait.Pad))) {
    return `it contains a ${OPCODES[opcode].name}`
  }
  if (!body.is(inst, Trait.Call)) return null
  if (body.has(inst, Flag.MustTail)) return 'it makes a musttail call'
  if (FRAME_INTRINSICS.test(intrinsicName(body, inst))) return `it calls ${intrinsicName(body, inst)}`
  const attribute = ['returns_twice', 'noduplicate'].find((name) => callHasAttribute(body, inst, name))
  return attribute ? `it calls a ${attribute} function` : null
}
