import { verifyFunction, verifyModule } from '../main/analysis/verifier'
import type { Body } from '../main/ir/body'
import type { Module } from '../main/ir/module'
import { Op } from '../main/ir/opcodes'
import { isLocal } from '../main/ir/value'
import { runPasses } from '../main/passes/driver'
import type { Pass } from '../main/passes/pass'
import { formatDiagnostic, place } from '../main/text/diagnostics'
import { parseModule } from '../main/text/parser/module'
import { printModule } from '../main/text/printer/module'

/** Throws on a syntax error. Text is Latin-1, as in `tool`. */
export function parse(text: string): Module {
  const parsed = parseModule(Buffer.from(text, 'latin1'))
  const error = place(parsed.bytes, parsed.diagnostics()).find(({ severity }) => severity === 'error')
  if (error) throw new Error(formatDiagnostic('input', parsed.bytes, error))
  return parsed.module
}

export function print(module: Module): string {
  return printModule(module).toString('latin1')
}

/** Runs the passes and prints the result. After each step that changes anything, it verifies and recounts the uses. */
export function optimize(text: string, passes: readonly Pass[]): string {
  const module = parse(text)
  for (const { pass, unit, failure, changedFunctions, changedModule } of runPasses(module, passes)) {
    if (failure) throw new Error(`${pass.name} failed: ${failure}`)
    for (const global of changedFunctions) if (global.hasBody) recountUses(global.body)
    const found = changedModule ? verifyModule(module) : unit && changedFunctions.length > 0 ? verifyFunction(unit) : []
    const error = found.find(({ severity }) => severity === 'error')
    if (error) throw new Error(`after ${pass.name}: ${error.message}\n${print(module).slice(0, 5000)}`)
  }
  return print(module)
}

/** Throws unless the use lists hold exactly the operands that are there, and every operand is alive. */
export function recountUses(body: Body): void {
  const counts = new Int32Array(body.idLimit)
  const users = body.instructions()
  for (const user of users) {
    for (const operand of body.operands(user)) {
      if (operand === 0) throw new Error(`local ${user} has an empty operand`)
      if (!isLocal(operand)) continue
      if (body.opcode(operand) === Op.None) throw new Error(`local ${user} uses local ${operand}, which is erased`)
      if (body.isMetadataWrapper(operand)) users.push(operand)
      counts[operand]++
    }
  }
  for (let local = 1; local < body.idLimit; local++) {
    const uses = [...body.uses(local), ...body.debugUses(local)]
    const isRight = uses.every((use) => body.operand(body.user(use), body.position(use)) === local)
    if (!isRight || uses.length !== counts[local]) throw new Error(`the use list of local ${local} is wrong`)
  }
}
