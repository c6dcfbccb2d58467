/** The metadata on branches. */
import type { Body } from '../../ir/body'
import type { AttachmentList } from '../../ir/metadata'
import { uniquedNode } from '../../ir/uniquing'
import { isConstant, type Value } from '../../ir/value'

export function keepAttachments(body: Body, inst: Value, keeps: (kind: string) => boolean): AttachmentList {
  const { atoms, metadata } = body.module
  return metadata.listOf(metadata.attachments(body.attachments(inst)).filter(({ kind }) => keeps(atoms.text(kind))))
}

/** The attachments that say how a branch or a `select` tends to go. */
export const isAboutChoice = (kind: string): boolean => kind === 'prof' || kind === 'unpredictable'

/**
 * Whether a block's branch makes claims about its loop, such as `mustprogress`. Source positions do not count, since
 * debug information must not change the code.
 */
export function hasLoopClaims(body: Body, block: Value): boolean {
  const { atoms, metadata } = body.module
  const attachments = body.attachments(body.last(block))
  const loop = attachments && metadata.attachment(attachments, atoms.intern('llvm.loop'))
  return loop !== 0 && metadata.operands(loop).some((part) => part !== loop && metadata.kind(part) !== 'DILocation')
}

/** A switch's attachments, with the weights of the cases that go added to the default's. `stays` is by case. */
export function withoutCaseWeights(body: Body, inst: Value, stays: readonly boolean[]): AttachmentList {
  const { atoms, constants, metadata } = body.module
  const kind = atoms.intern('prof')
  const others = keepAttachments(body, inst, (name) => name !== 'prof')
  const profile = metadata.attachment(body.attachments(inst), kind)
  const operands = profile ? metadata.operands(profile) : []
  const [fallback, ...weights] = operands.filter(isConstant)
  if (weights.length !== stays.length || metadata.text(operands[0]) !== 'branch_weights') return others
  const type = body.type(fallback)
  const sum = [fallback, ...weights.filter((_, index) => !stays[index])]
    .map((weight) => BigInt.asUintN(type.bits, constants.integerOf(weight) ?? 0n))
    .reduce((a, b) => a + b)
  const total = constants.integer(type, sum >> BigInt(type.bits) ? -1 : sum)
  const labels = operands.filter((operand) => !isConstant(operand))
  const node = uniquedNode(metadata, 'Tuple', [...labels, total, ...weights.filter((_, index) => stays[index])])
  return metadata.attach(others, kind, node)
}
