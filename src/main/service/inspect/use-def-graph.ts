import type { GraphQuery } from '../../../shared/api/graphs'
import { brief } from '../../../shared/display/names'
import type { Graph } from '../../../shared/model/graph'
import { isLifetimeMarker } from '../../ir/intrinsics'
import { Op, OPCODES, Trait } from '../../ir/opcodes'
import { isConstant, isLocal, type Value } from '../../ir/value'
import { demangle } from '../demangle'
import type { View } from '../view'
import { neighbourhood, type Space } from './neighbourhood'
import { findSubject, Namer } from './subject'

/** A local or a global; or a constant, which is drawn once for each use. */
interface Item {
  value: Value
  use?: { user: Value; position: number }
}

/** With no focus, this many results leave room for what they are computed from. */
const RESULTS = 6
/** A value, an attribute group or a node that is only numbered afresh has not changed. */
const NUMBERED = /[%#!]\d+\b/g

export function useDefGraph(view: View, query: GraphQuery): Graph {
  const from = (values: Value[], depth: number): Graph =>
    neighbourhood(view, (each) => useDefSpace(each, query), { roots: values.map((value) => ({ value })), depth }, query)
  if (query.focus === null) {
    const results = resultsOf(view)
    const graph = from(results.slice(0, RESULTS), 4)
    const drawn = new Set(graph.nodes.map(({ target }) => target))
    return { ...graph, omitted: graph.omitted + results.filter((inst) => !drawn.has(view.idOf(inst))).length }
  }
  const subject = findSubject(view, query.focus)
  const { body } = view
  let roots: Value[] = []
  if (subject?.kind === 'global') roots = [subject.global.value]
  if (subject?.kind === 'local')
    roots = body.opcode(subject.local) === Op.Block ? body.instructions(subject.local) : [subject.local]
  roots = roots.filter((value) => !body.is(value, Trait.DebugRecord))
  return from(roots, roots.length > 1 ? 1 : 2)
}

/** The returned values, then stores and calls, then whatever else ends a block. */
function resultsOf({ body }: View): Value[] {
  const all = body.instructions()
  const returns = all.filter((inst) => body.opcode(inst) === Op.Ret && body.operandCount(inst) > 0)
  const effects = all.filter(
    (inst) => body.opcode(inst) === Op.Store || (body.is(inst, Trait.Call) && !isLifetimeMarker(body, inst)),
  )
  const results = [...returns, ...effects.reverse()]
  return results.length > 0
    ? results
    : body
        .blocks()
        .map((block) => body.last(block))
        .filter(isLocal)
}

function useDefSpace(view: View, { demangles }: GraphQuery): Space<Item> {
  const { body, module } = view
  const namer = new Namer(view)
  const instructions = body.instructions()
  const ranks = new Int32Array(body.idLimit)
  for (const [index, inst] of instructions.entries()) ranks[inst] = index + 1
  const isLiteral = (value: Value): boolean => isConstant(value) && !module.global(value)
  const isLeftOut = (value: Value): boolean => body.opcode(value) === Op.Block || body.type(value).kind === 'metadata'
  function readable(value: Value): string {
    const global = demangles ? module.global(value) : null
    const name = global && module.nameOf(global)
    return name && demangle(name) !== name ? `@${brief(demangle(name))}` : namer.value(value)
  }
  /** Without attributes, which would push the callee and the arguments off the card. */
  function callText(call: Value): string {
    const given = body
      .operands(call)
      .slice(0, -1)
      .filter((value) => !isLeftOut(value))
    const head = `${OPCODES[body.opcode(call)].name} ${namer.type(body.type(call))} ${readable(body.callee(call))}`
    return `${head}(${given.map((value) => `${namer.type(body.type(value))} ${readable(value)}`).join(', ')})`
  }
  return {
    partsSide: 'above',
    find(key) {
      if (key.startsWith('@')) {
        const subject = findSubject(view, key)
        return subject?.kind === 'global' ? { value: subject.global.value } : null
      }
      const [id, position] = key.split(':').map(Number)
      const user = view.localOf(id)
      if (!user || !key.includes(':')) return user ? { value: user } : null
      const value = body.operands(user).at(position)
      return value && isLiteral(value) ? { value, use: { user, position } } : null
    },
    content({ value }) {
      if (!body.isInstruction(value)) return namer.typedValue(value).replace(NUMBERED, '%')
      const operands = body.operands(value).map((operand) => (isLocal(operand) ? namer.ref(operand).id : 0))
      return `${namer.operation(value).replace(NUMBERED, '%')} ${operands.join()}`
    },
    group({ value, use }) {
      const inst = use?.user ?? value
      if (!body.isInstruction(inst)) return undefined
      return { key: `block ${view.idOf(body.block(inst))}`, title: namer.value(body.block(inst)) }
    },
    key: ({ value, use }) =>
      use ? `${view.idOf(use.user)}:${use.position}` : isLocal(value) ? String(view.idOf(value)) : namer.value(value),
    rank: ({ value, use }) => (use ? ranks[use.user] - 0.5 : isLocal(value) ? ranks[value] : 0),
    parts({ value: user }) {
      if (!isLocal(user)) return []
      const isCall = body.is(user, Trait.Call)
      return body.operands(user).flatMap((value, position, all) => {
        const isCallee = isCall && position === all.length - 1
        if (isCallee ? !isLocal(value) : isLeftOut(value)) return []
        const label = isCallee
          ? 'callee'
          : body.opcode(user) === Op.Phi
            ? namer.value(all[position + 1])
            : String(position)
        return {
          item: isLiteral(value) ? { value, use: { user, position } } : { value },
          label,
          kind: body.opcode(user) === Op.Phi ? ('phi' as const) : undefined,
        }
      })
    },
    users({ value, use }) {
      if (use) return [{ value: use.user }]
      const users = isLocal(value)
        ? body.users(value)
        : instructions.filter((inst) => body.operands(inst).includes(value))
      return users.sort((a, b) => ranks[a] - ranks[b]).map((user) => ({ value: user }))
    },
    describe({ value, use }) {
      const { id, text } = namer.ref(value)
      if (use) return { kind: 'constant', title: namer.typedValue(value), lines: [], target: null }
      if (!isLocal(value)) return { kind: 'global', title: readable(value), hint: text, lines: [], target: text }
      if (!body.isInstruction(value))
        return { kind: 'argument', title: text, lines: [namer.type(body.type(value))], target: id }
      if (body.is(value, Trait.Call)) {
        const title = body.type(value).kind === 'void' ? OPCODES[body.opcode(value)].name : text
        return { kind: 'instruction', title, lines: [callText(value)], target: id }
      }
      return {
        kind: body.opcode(value) === Op.Phi ? 'phi' : 'instruction',
        title: text,
        lines: [namer.operation(value)],
        target: id,
      }
    },
  }
}
