import type { GraphQuery } from '../../../shared/api/graphs'
import { counted } from '../../../shared/display/format'
import { splitName } from '../../../shared/display/names'
import { appendTo } from '../../../shared/group-by'
import type { Graph } from '../../../shared/model/graph'
import type { Body } from '../../ir/body'
import type { Module } from '../../ir/module'
import { Trait } from '../../ir/opcodes'
import { isLocal } from '../../ir/value'
import { Speller } from '../../text/printer/spell'
import { demangle } from '../demangle'
import type { View } from '../view'
import { neighbourhood, type Space, type Start } from './neighbourhood'
import { findSubject } from './subject'

/** Functions go by their spelling, such as `@f`. */
interface Calls {
  name: string
  size: number
  /** How many calls it has to each. Intrinsics are left out. */
  callees: Map<string, number>
  indirect: number
}

interface Index {
  definitions: Map<string, Calls>
  callers: Map<string, string[]>
  /** Of each function that is declared or defined: its name without `@` or quotes. */
  names: Map<string, string>
}

const indices = new WeakMap<Module, Index>()

export function callGraph(view: View, query: GraphQuery): Graph {
  const { module } = view.whole()
  const index = indices.get(module) ?? indexOf(module)
  indices.set(module, index)
  const readable = (name: string): string => (query.demangles ? demangle(name) : name)

  const search = query.search?.toLowerCase()
  const isFound = (name: string): boolean => `${name}\n${readable(name)}`.toLowerCase().includes(search ?? '')
  const start: Start<string> = search
    ? { roots: [...index.names].filter(([, name]) => isFound(name)).map(([key]) => key), depth: 1 }
    : { roots: [rootOf(view, query, index)], depth: 1, size: 40 }
  return neighbourhood(view, (each) => callSpace(each, index, readable), start, query)
}

function rootOf(view: View, { focus }: GraphQuery, { names }: Index): string {
  const { body, module } = view
  const speller = new Speller(module, body)
  const subject = typeof focus === 'number' ? findSubject(view, focus) : null
  const isCall = subject?.kind === 'local' && body.is(subject.local, Trait.Call)
  const spelled = isCall ? speller.value(body.callee(subject.local)) : String(focus)
  return names.has(spelled) ? spelled : speller.value(body.global.value)
}

function callsOf(body: Body, speller: Speller): Calls {
  const { module } = body
  const calls: Calls = { name: module.nameOf(body.global), size: body.size(), callees: new Map(), indirect: 0 }
  for (const inst of body.instructions()) {
    if (!body.is(inst, Trait.Call)) continue
    const callee = body.callee(inst)
    if (isLocal(callee)) calls.indirect++
    const key = module.global(callee) && speller.value(callee)
    if (key && !key.startsWith('@llvm.')) calls.callees.set(key, (calls.callees.get(key) ?? 0) + 1)
  }
  return calls
}

function indexOf(module: Module): Index {
  const speller = new Speller(module)
  const index: Index = { definitions: new Map(), callers: new Map(), names: new Map() }
  for (const global of module.globals) {
    if (global.kind === 'variable') continue
    const key = speller.value(global.value)
    if (!key.startsWith('@llvm.')) index.names.set(key, module.nameOf(global))
    if (!global.hasBody) continue
    const calls = callsOf(global.body, speller)
    index.definitions.set(key, calls)
    for (const callee of calls.callees.keys()) appendTo(index.callers, callee, key)
  }
  return index
}

/** The view's own function is as the view has it, and the others are as they are after the step. */
function callSpace(view: View, index: Index, readable: (name: string) => string): Space<string> {
  const { module, body } = view
  const speller = new Speller(module)
  const [here, own] = [speller.value(body.global.value), callsOf(body, speller)]
  const callsIn = (key: string): Calls | undefined => (key === here ? own : index.definitions.get(key))
  return {
    partsSide: 'below',
    key: (key) => key,
    find: (key) => key,
    parts: (key) =>
      [...(callsIn(key)?.callees ?? [])].map(([item, count]) => ({ item, label: count > 1 ? `×${count}` : '' })),
    users: (key) => [
      ...(own.callees.has(key) ? [here] : []),
      ...(index.callers.get(key) ?? []).filter((caller) => caller !== here),
    ],
    describe(key) {
      const calls = callsIn(key)
      const name = calls?.name ?? index.names.get(key) ?? key.slice(1)
      const isMangled = readable(name) !== name
      const { scope, base: title } = isMangled ? splitName(readable(name)) : { scope: '', base: key }
      const lines = [scope && `in ${scope}`, calls && counted(calls.size, 'instruction')].flatMap((line) => line || [])
      if (calls?.indirect) lines.push(counted(calls.indirect, 'indirect call'))
      return {
        kind: calls ? 'function' : 'declaration',
        title,
        lines,
        target: key,
        hint: isMangled ? `${readable(name)}\n${key}` : undefined,
        opens: calls && view.functionNamed(calls.name),
      }
    },
  }
}
