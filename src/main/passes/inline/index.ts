import { counted } from '../../../shared/display/format'
import { appendTo } from '../../../shared/group-by'
import type { Analyses } from '../../analysis/analyses'
import { CallGraph } from '../../analysis/call-graph'
import { dominators } from '../../analysis/dominators'
import type { Body } from '../../ir/body'
import type { Editor } from '../../ir/editor'
import { callHasAttribute } from '../../ir/effects'
import type { Global } from '../../ir/global'
import { intrinsicName } from '../../ir/intrinsics'
import type { Module } from '../../ir/module'
import { Op, Trait } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import type { FunctionPass } from '../pass'
import { calleeSummary, type CalleeSummary } from './callee'
import { Inlining, isStraight } from './inlining'
import { attributesOf, callObstacle, codeObstacle } from './legality'

/** The largest callee, in instructions and in bytes of stack; and how many instructions any caller may gain. */
const LIMITS = {
  'inline-small': { size: 30, frame: 1024, growth: 1000 },
  'inline-always': { size: 5000, frame: Infinity, growth: 50_000 },
}
/** A caller may gain this many more for each instruction that it has. */
const GROWTH_FACTOR = 8

/** Intrinsics that tie the code around them to the entry block, or to tokens that a copy would lack. */
const PINNING_INTRINSICS = /^llvm\.(localescape|gcroot|experimental\.convergence\.)/

interface Site {
  call: Value
  callee: Global
  rule: keyof typeof LIMITS
  summary: CalleeSummary
}

/** Made afresh for each run over a module. */
const graphs = new WeakMap<Module, CallGraph>()

export const inline: FunctionPass = {
  name: 'inline',
  summary: 'Replaces calls to small and alwaysinline functions with copies of their code',
  unit: 'function',
  rules: {
    'inline-small': 'A call to a small function becomes a copy of its code',
    'inline-always': 'A call to an alwaysinline function becomes a copy of its code',
  },

  order(module) {
    graphs.delete(module)
    return callGraph(module).calleesFirst
  },

  run(edit, analyses) {
    const { body } = edit
    const sites = [...decide(body, analyses).values()].filter((decision) => typeof decision !== 'string')
    const splitting = new Map<Value, Site[]>()
    for (const site of sites) {
      const block = body.block(site.call)
      if (isStraight(body, site.call, site.callee.body)) inlineAt(edit, site, false)
      else appendTo(splitting, block, site)
    }
    // From the end of a block, so that each split moves only the instructions up to the one before it.
    for (const inBlock of splitting.values())
      inBlock.reverse().forEach((site, index) => inlineAt(edit, site, index === 0))
  },

  whyNot(body, inst, analyses) {
    const callee = definedCallee(body, inst)
    const reason = callee && decide(body, analyses).get(inst)
    return typeof reason === 'string' ? [{ rule: ruleFor(body, inst), reason }] : []
  },
}

function inlineAt(edit: Editor, { call, callee, rule, summary }: Site, isFirstSplit: boolean): void {
  const size = `has ${counted(summary.size, 'instruction')}, and the limit is ${LIMITS[rule].size}`
  const reason = `@${edit.module.nameOf(callee)} ${rule === 'inline-always' ? 'is marked alwaysinline' : size}`
  edit.rewrite({ rule, subject: call, reason, bindings: { callee: callee.value } })
  new Inlining(edit, call, callee.body, summary.blocks).run(isFirstSplit)
}

/** For each reachable call to a definition, in order: its site, or why it stays. */
function decide(body: Body, analyses: Analyses): Map<Value, Site | string> {
  const decisions = new Map<Value, Site | string>()
  const calls: Value[] = []
  let allowance = 0
  for (const inst of body.instructions()) {
    if (body.is(inst, Trait.Call)) calls.push(inst)
    if (!body.is(inst, Trait.DebugRecord)) allowance += GROWTH_FACTOR
  }
  const pinning = calls.map((call) => intrinsicName(body, call)).find((name) => PINNING_INTRINSICS.test(name))
  const isNaked = attributesOf(body.module, body.global).has('naked')
  const callerObstacle = pinning ? `the caller uses ${pinning}` : isNaked && 'the caller is naked'
  let growth = 0
  for (const call of calls) {
    const callee = definedCallee(body, call)
    if (!callee) continue
    const site = callerObstacle || consider(body, call, callee, analyses)
    if (typeof site === 'string') decisions.set(call, site)
    else if (!analyses.get(dominators, body).isReachable(body.block(call))) continue
    else if (growth + site.summary.size > LIMITS[site.rule].growth + allowance) {
      decisions.set(call, 'the caller has grown as far as it may')
    } else {
      growth += site.summary.size
      decisions.set(call, site)
    }
  }
  return decisions
}

function consider(body: Body, call: Value, callee: Global, analyses: Analyses): Site | string {
  const stays = (reason: string): string => `@${body.module.nameOf(callee)} stays a call: ${reason}`
  if (callee === body.global || callGraph(body.module).isRecursive(callee)) return stays('it is recursive')
  const rule = ruleFor(body, call)
  const { size, frame } = LIMITS[rule]
  const summary = analyses.get(calleeSummary, callee.body)
  if (summary.size > size) return stays(`it has ${summary.size} instructions, and the limit is ${size}`)
  if (summary.frame > frame) return stays(`it takes ${summary.frame} bytes of stack, and the limit is ${frame}`)
  const obstacle = callObstacle(body, call, callee) ?? codeObstacle(body, call, callee, summary)
  return obstacle ? stays(obstacle) : { call, callee, rule, summary }
}

function ruleFor(body: Body, call: Value): Site['rule'] {
  return callHasAttribute(body, call, 'alwaysinline') ? 'inline-always' : 'inline-small'
}

function definedCallee(body: Body, inst: Value): Global | null {
  const isCall = body.opcode(inst) === Op.Call || body.opcode(inst) === Op.Invoke
  const callee = isCall ? body.module.global(body.callee(inst)) : null
  return callee?.hasBody ? callee : null
}

function callGraph(module: Module): CallGraph {
  let graph = graphs.get(module)
  if (!graph) graphs.set(module, (graph = new CallGraph(module)))
  return graph
}
