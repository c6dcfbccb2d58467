import type { Body } from '../ir/body'
import type { Global } from '../ir/global'
import type { Module } from '../ir/module'
import { Trait } from '../ir/opcodes'

/** The direct calls among a module's definitions, as they are when it is made. */
export class CallGraph {
  /** Every definition, each after those that it calls, except within a cycle. */
  readonly calleesFirst: Global[] = []
  private readonly recursive = new Set<Global>()

  /** Tarjan's algorithm, with no recursion. */
  constructor(module: Module) {
    /** When each function was entered; infinite once its component is complete. */
    const numbers = new Map<Global, number>()
    const open: Global[] = []
    const path: { global: Global; callees: Global[]; lowest: number; depth: number }[] = []
    const enter = (global: Global): void => {
      const callees = definedCallees(global.body)
      if (callees.includes(global)) this.recursive.add(global)
      path.push({ global, callees: callees.reverse(), lowest: numbers.size, depth: open.length })
      numbers.set(global, numbers.size)
      open.push(global)
    }

    for (const root of module.definitions()) {
      if (!numbers.has(root)) enter(root)
      for (let top; (top = path.at(-1));) {
        const callee = top.callees.pop()
        if (callee) {
          const number = numbers.get(callee)
          if (number === undefined) enter(callee)
          else top.lowest = Math.min(top.lowest, number)
          continue
        }
        path.pop()
        const caller = path.at(-1)
        if (caller) caller.lowest = Math.min(caller.lowest, top.lowest)
        if (top.lowest !== numbers.get(top.global)) continue
        const component = open.splice(top.depth).reverse()
        for (const member of component) {
          numbers.set(member, Infinity)
          this.calleesFirst.push(member)
          if (component.length > 1) this.recursive.add(member)
        }
      }
    }
  }

  /** Whether a chain of direct calls leads from the function back to it. */
  isRecursive(global: Global): boolean {
    return this.recursive.has(global)
  }
}

function definedCallees(body: Body): Global[] {
  const callees = new Set<Global>()
  for (let local = 1; local < body.idLimit; local++) {
    const callee = body.is(local, Trait.Call) ? body.module.global(body.callee(local)) : null
    if (callee?.hasBody) callees.add(callee)
  }
  return [...callees]
}
