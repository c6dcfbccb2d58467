import { dominators, type Dominators } from '../analysis/dominators'
import { verifyFunction, verifyModule } from '../analysis/verifier'
import type { Body } from '../ir/body'
import type { Global } from '../ir/global'
import type { RewriteNote } from '../ir/journal'
import type { Module } from '../ir/module'
import type { ModuleEditor } from '../ir/module-editor'
import { usesOfGlobal } from '../ir/module-uses'
import { NODE_RULES } from '../ir/node-editor'
import { Op, OPCODES } from '../ir/opcodes'
import { remapModule } from '../ir/remap-module'
import { isLocal, type Value } from '../ir/value'
import type { ModulePass } from './pass'

/** An instruction that names a value, and as which operand. */
interface RealUse {
  inst: Value
  position: number
}

/**
 * A pass that replaces all uses of a local or a global. `home` is the function that any local belongs to. The module
 * must verify. The pass throws the reason where it would not afterwards, and the driver takes the step back.
 */
export function replacePass(value: Value, replacement: Value, home: Global | null): ModulePass {
  return {
    name: 'replace',
    summary: 'Replaces all uses of one value with another',
    unit: 'module',
    rules: { 'replace-all-uses': 'Every use of a value becomes a use of its replacement', ...NODE_RULES },
    run(edit, analyses) {
      if (value === replacement) return
      const { module } = edit
      const body = isLocal(value) || isLocal(replacement) ? home?.body : null
      if (body === undefined) throw new Error('a local value needs the function that it belongs to')
      const [type, newType] = [value, replacement].map((each) => body?.type(each) ?? module.typeOf(each))
      if (type !== newType) throw new Error('the replacement is of another type than the value that it replaces')

      if (body && isLocal(replacement)) {
        const uses = isLocal(value) ? usesOfLocal(body, value) : usesWithin(body, globalOf(module, value))
        checkDominance(body, analyses.get(dominators, body), replacement, uses)
      }
      const bindings: RewriteNote['bindings'] = body === null || isLocal(value) ? { value, replacement } : { value }
      const note = { rule: 'replace-all-uses', subject: value, reason: 'it was asked for', bindings }
      if (body && isLocal(value)) replaceLocal(edit, body, replacement, note)
      else replaceGlobal(edit, body, replacement, note)

      const problems = body && isLocal(value) ? verifyFunction(body.global) : verifyModule(module)
      const error = problems.find(({ severity }) => severity === 'error')
      if (error) throw new Error(`the replacement would make the module invalid: ${error.message}`)
    },
  }
}

function replaceLocal(edit: ModuleEditor, body: Body, replacement: Value, note: RewriteNote): void {
  if (body.opcode(note.subject) === Op.Block && body.isAddressTaken(note.subject)) {
    throw new Error('a blockaddress names the block, so it cannot be replaced')
  }
  const editor = edit.function(body.global)
  editor.rewrite(note)
  editor.replaceAllUses(note.subject, replacement)
}

function replaceGlobal(edit: ModuleEditor, home: Body | null, replacement: Value, note: RewriteNote): void {
  const { module } = edit
  const global = globalOf(module, note.subject)
  const values = new Map([[global.value, replacement]])
  for (const { value } of module.constants.all) {
    const constant = module.constants.constant(value)
    if (constant?.operands[0] !== global.value) continue
    // The address of a block stays with the function that has the block.
    if (constant.kind === 'blockaddress') values.set(value, value)
    const needsFunction = constant.kind === 'dso_local_equivalent' || constant.kind === 'no_cfi'
    if (needsFunction && module.global(replacement)?.valueType.kind !== 'function') {
      throw new Error(`${constant.kind} names @${module.nameOf(global)}, so only a function can replace it`)
    }
  }
  remapModule(edit, { values, home: home ?? undefined, note })
}

function globalOf(module: Module, value: Value): Global {
  const global = module.global(value)
  if (!global) throw new Error('only a local or a global can be replaced')
  return global
}

function usesOfLocal(body: Body, local: Value): RealUse[] {
  return body.uses(local).map((use) => ({ inst: body.user(use), position: body.position(use) }))
}

/** The real uses of a global that a local is to replace. Each must be a plain operand in the local's function. */
function usesWithin(body: Body, global: Global): RealUse[] {
  const { module } = body
  const uses: RealUse[] = []
  for (const use of usesOfGlobal(module, global)) {
    if (use.kind === 'node' || (use.kind === 'instruction' && use.isDebugUse)) continue
    const user = use.kind === 'global' ? use.global : use.body.global
    if (use.kind === 'instruction' && use.body === body && use.operand === global.value) uses.push(use)
    else {
      const place = `${user === body.global ? 'a constant in ' : ''}@${module.nameOf(user)}`
      throw new Error(
        `${place} uses @${module.nameOf(global)}, and cannot use a local of @${module.nameOf(body.global)}`,
      )
    }
  }
  return uses
}

function checkDominance(body: Body, tree: Dominators, replacement: Value, uses: readonly RealUse[]): void {
  if (!body.isInstruction(replacement)) return
  const home = body.block(replacement)
  const later = new Set<Value>()
  for (let inst = body.next(replacement); inst; inst = body.next(inst)) later.add(inst)
  for (const { inst, position } of uses) {
    const isPhi = body.opcode(inst) === Op.Phi
    const block = isPhi ? body.operand(inst, position + 1) : body.block(inst)
    const dominates = block === home ? isPhi || later.has(inst) : tree.dominates(home, block)
    if (dominates || !tree.isReachable(block)) continue
    throw new Error(`${label(body, replacement)} does not dominate the use in ${label(body, inst)}`)
  }
}

/** Names an instruction or a block as the input does. */
function label(body: Body, local: Value): string {
  if (body.name(local)) return `%${body.module.atoms.nameText(body.name(local))}`
  return body.isInstruction(local)
    ? `the ${OPCODES[body.opcode(local)].name} of ${label(body, body.block(local))}`
    : 'an unnamed block'
}
