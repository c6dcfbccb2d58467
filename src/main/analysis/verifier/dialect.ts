import type { AttributeSet, Signature } from '../../ir/attributes'
import type { Body } from '../../ir/body'
import { Constant } from '../../ir/constants'
import type { Module } from '../../ir/module'
import { Flag, Op, Trait } from '../../ir/opcodes'
import { Tag, tagged, type Value } from '../../ir/value'

export const OLDEST_VERSION = 14

/** The version that brought each attribute, calling convention, atomic operation, kind of constant, node or field. */
const NEW_WORDS: Record<number, string> = {
  15: `allocalign allocptr allockind nosanitize_bounds presplitcoroutine fn_ret_thunk_extern fmax fmin targetFuncName`,
  16: 'memory skipprofile uinc_wrap udec_wrap DIAssignID',
  17: 'nofpclass amdgpu_cs_chain amdgpu_cs_chain_preserve',
  18: 'writable dead_on_unwind optdebug coro_only_destroy_when_complete m68k_rtdcc graalcc splat',
  19: 'range initializes hybrid_patchable sanitize_numerical_stability preserve_nonecc riscv_vector_cc ptrauth ptrAuthKey',
  20: `noext sanitize_realtime sanitize_realtime_blocking sanitize_type coro_elide_safe nodivergencesource usub_cond
    usub_sat num_extra_inhabitants specification`,
  21: `captures dead_on_return fmaximum fminimum DISubrangeType DIFixedPointType atomGroup keyInstructions enumKind
    bitStride coroSuspendIdx`,
  22: 'nocreateundeforpoison sanitize_alloc_token amdgpu_gfx_whole_wave sourceLanguageName dataSize',
}

const VERSIONS = new Map(
  Object.entries(NEW_WORDS).flatMap(([version, text]) => text.split(/\s+/).map((word) => [word, Number(version)])),
)

/** The oldest version of LLVM that could read the module, going by the syntax that it uses. */
export function oldestReader(module: Module): number {
  const { attributes, constants, metadata, types } = module
  const signatures = new Set<Signature>()
  let oldest = types.all.some((type) => type.kind === 'target') ? 16 : OLDEST_VERSION
  const need = (version = 0): void => void (oldest = Math.max(oldest, version))
  const note = (word: string | null): void => need(VERSIONS.get(word ?? ''))

  for (const entry of constants.all) {
    if (entry instanceof Constant) note(entry.kind)
    else if (entry.signature) signatures.add(entry.signature)
    if (!(entry instanceof Constant) && entry.implicit) need(19)
  }
  for (const { body } of module.definitions()) {
    for (const inst of body.instructions()) {
      need(instructionVersion(body, inst))
      note(body.predicate(inst))
      if (body.is(inst, Trait.Call)) signatures.add(body.signature(inst))
    }
  }
  const sets = new Set<AttributeSet>()
  for (const { convention, functionAttributes, returnAttributes, paramAttributes } of signatures) {
    note(convention)
    for (const set of [functionAttributes, returnAttributes, ...paramAttributes]) sets.add(set)
  }
  for (const set of sets) for (const attribute of attributes.expand(set)) note(attribute.name)
  for (let index = 0; index < metadata.size && oldest < 22; index++) {
    const node = tagged(Tag.Node, index)
    note(metadata.kind(node))
    metadata.fields(node).forEach((field, position) => metadata.operand(node, position) && note(field.name))
  }
  return oldest
}

function instructionVersion(body: Body, inst: Value): number {
  const opcode = body.opcode(inst)
  if (opcode === Op.PtrToAddr || opcode === Op.DbgDeclareValue) return 22
  if (body.has(inst, Flag.SameSign)) return 20
  if (body.isWrittenAsRecord(inst) || body.has(inst, Flag.Nusw)) return 19
  if ((opcode === Op.Trunc || opcode === Op.GetElementPtr) && body.has(inst, Flag.Wrap)) return 19
  return body.has(inst, Flag.Disjoint) || body.has(inst, Flag.NonNegative) ? 18 : OLDEST_VERSION
}
