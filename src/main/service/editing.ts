import { verifyModule } from '../analysis/verifier'
import { extractFunction } from '../ir/extract'
import type { Global } from '../ir/global'
import type { Module } from '../ir/module'
import type { StepJournal } from '../ir/module-editor'
import type { Value } from '../ir/value'
import { runPasses, type StepResult } from '../passes/driver'
import { replacePass } from '../passes/replace'
import type { Diagnostic } from '../text/diagnostics'
import { parseOperand } from '../text/parser/operand'

/** Cuts the module down to one function. Gives what is wrong with the part that is left. */
export function extractFrom(module: Module, global: Global): Diagnostic[] {
  extractFunction(module, global)
  return verifyModule(module)
}

/** Replaces all uses of a value, given as such or as text. Throws the reason, with nothing changed, if it cannot. */
export function replaceIn<Journal extends StepJournal>(
  module: Module,
  home: Global | null,
  old: Value | string,
  replacement: string,
  openJournal?: () => Journal,
): StepResult<Journal> {
  const body = home?.body ?? null
  if (typeof old === 'string' && !/^\s*[%@]/.test(old)) {
    throw new Error(`only a local or a global, such as %x or @g, can be replaced, and '${old}' is neither`)
  }
  const value = typeof old === 'string' ? parseOperand(old, module.types.unknown, module, body) : old
  const type = body?.type(value) ?? module.typeOf(value)
  const pass = replacePass(value, parseOperand(replacement, type, module, body), home)
  const [step] = runPasses(module, [pass], { openJournal })
  if (step.failure !== null) throw new Error(step.failure)
  return step
}
