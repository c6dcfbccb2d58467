import type { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import type { Diagnostic } from '../../text/diagnostics'
import { checkBody } from './body'
import { Checker } from './checker'
import { checkNodes } from './debug-nodes'
import { checkGlobals } from './globals'
import { checkNamedMetadata } from './named-metadata'
import { checkDataLayout, checkStructDefinitions } from './types'
import { checkGlobalUseListOrders } from './use-lists'

/** Lets the pieces of one run share what they have found valid. */
const checkers = new WeakMap<Module, Checker>()

/** Every problem of the module, in the order of the input. What the parser reported is not repeated. */
export function verifyModule(module: Module): Diagnostic[] {
  return verifyGlobals(module)
    .concat(module.definitions().flatMap(verifyFunction))
    .sort((a, b) => a.offset - b.offset)
}

/** All that is outside bodies. It starts a run: call it before `verifyFunction` if it has changed. */
export function verifyGlobals(module: Module): Diagnostic[] {
  const check = new Checker(module)
  checkers.set(module, check)
  checkDataLayout(check)
  checkStructDefinitions(check)
  checkGlobals(check)
  checkNamedMetadata(check)
  checkNodes(check)
  checkGlobalUseListOrders(check)
  return check.takeProblems()
}

/** The body of a function that has one. */
export function verifyFunction(global: Global): Diagnostic[] {
  const { module } = global.body
  let check = checkers.get(module)
  if (!check) checkers.set(module, (check = new Checker(module)))
  checkBody(check, global.body)
  return check.takeProblems()
}
