import type { Analyses } from '../../analysis/analyses'
import { dominators } from '../../analysis/dominators'
import type { Editor } from '../../ir/editor'
import type { Value } from '../../ir/value'
import { eraseWithOperands } from '../dead-code'
import type { FunctionPass } from '../pass'
import { Builder } from './builder'
import { tryRule, type Application, type Finding } from './rule'
import { RULES } from './rules'
import { Site } from './site'
import { isCandidate, worklist } from './worklist'

export const instcombineMul: FunctionPass = {
  name: 'instcombine-mul',
  unit: 'function',
  summary: 'Rewrites integer multiplications by fifteen rules, until none applies',
  rules: Object.fromEntries(RULES.map(({ name, summary }) => [name, summary])),

  run(edit, analyses) {
    // A rewrite can leave any value with one use, and so meet the guard of a rule elsewhere.
    while (sweep(edit, analyses));
  },

  whyNot(body, inst, analyses) {
    if (!isCandidate(body, inst)) return []
    if (!analyses.get(dominators, body).isReachable(body.block(inst))) {
      return [{ rule: 'any rule', reason: 'the block is unreachable' }]
    }
    const site = new Site(body, inst, analyses)
    return RULES.flatMap((rule) => tryRule(rule, site) ?? []).map(({ rule, verdict }) => ({
      rule,
      reason: typeof verdict === 'string' ? verdict : `nothing stops it when the pass next runs: ${verdict.reason}`,
    }))
  },
}

/** Gives whether anything was rewritten. */
function sweep(edit: Editor, analyses: Analyses): boolean {
  const { body } = edit
  const tree = analyses.get(dominators, body)
  const pending = worklist(body, tree.order)
  let changed = false
  for (const first of pending) {
    pending.delete(first)
    // What a rewrite makes is tried at once, so that one multiply is followed to its end.
    const fresh = [first]
    for (let inst; (inst = fresh.pop());) {
      const found = isCandidate(body, inst) && firstApplication(new Site(body, inst, analyses))
      if (!found) continue
      const users = body.users(inst)
      fresh.push(...apply(edit, inst, found))
      for (const user of users) if (isCandidate(body, user) && tree.isReachable(body.block(user))) pending.add(user)
      changed = true
    }
  }
  return changed
}

function firstApplication(site: Site): Finding<Application> | null {
  for (const rule of RULES) {
    const found = tryRule(rule, site)
    if (found && typeof found.verdict !== 'string') return { ...found, verdict: found.verdict }
  }
  return null
}

/** Gives the instructions that it made or changed. */
function apply(edit: Editor, inst: Value, { rule, bindings, verdict }: Finding<Application>): Value[] {
  edit.rewrite({ rule, subject: inst, reason: verdict.reason, bindings })
  const builder = new Builder(edit, inst)
  const result = verdict.build(builder)
  if (result === inst) return [inst]
  if (builder.made.includes(result)) edit.takeName(result, inst)
  edit.replaceAllUses(inst, result)
  eraseWithOperands(edit, inst)
  return builder.made.reverse()
}
