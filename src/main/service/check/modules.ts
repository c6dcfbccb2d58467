/** Does one module refine another, as far as can be seen from outside? */
import { counted } from '../../../shared/display/format'
import { tallyOf, VERDICTS, type CheckResult } from '../../../shared/model/check'
import { Changes } from '../../check/changes'
import type { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import { Op } from '../../ir/opcodes'
import { checkPair, DEFAULTS, plain, type CheckOptions } from './check'
import { Clock } from './clock'

export interface ModuleCheckOptions extends CheckOptions {
  /** Judges only this function or, if it is internal, the visible ones that lead to it. */
  only?: Global
  /** The names of the functions that are likeliest to show a fault. */
  first?: readonly string[]
}

/** With more functions than this, the first ones get their time at the cost of the last. */
const MOST_SHARES = 20
const LEAST_SECONDS = 0.05

/** Whoever else needs it has a copy of their own. */
const isDiscardable = ({ linkage }: Global): boolean => /^(linkonce|available)/.test(linkage)

/** Judges every function that is visible outside, and gives the worst verdict. */
export async function checkModule(
  before: Module,
  after: Module,
  options: ModuleCheckOptions = {},
  changes = new Changes(before, after),
): Promise<CheckResult> {
  const { only, first = [] } = options
  if (before.damaged || after.damaged) return plain('unknown', 'A module is incomplete or has errors.')
  if (options.args !== undefined && only?.hasLocalLinkage !== false)
    throw new Error('a pass on several functions takes arguments only for a function that is visible outside')
  const clock = new Clock(options.seconds ?? DEFAULTS.seconds, options.signal)
  const candidates = !only ? before.definitions() : only.hasLocalLinkage ? changes.leadingTo(only) : [only]
  const entries = candidates.filter(({ hasBody, hasLocalLinkage }) => hasBody && !hasLocalLinkage)
  const leading = only ? ` and leads to @${before.nameOf(only)}` : ''
  if (entries.length === 0) return plain('unknown', `There is no function that is visible outside${leading}.`)

  const results: CheckResult[] = []
  const pairs: [Global, Global][] = []
  for (const source of entries) {
    await clock.breathe()
    const target = after.findGlobal(before.nameOf(source))
    if (!target?.hasBody || target.hasLocalLinkage || (isDiscardable(target) && !isDiscardable(source))) {
      if (!isDiscardable(source))
        results.push(plain('unknown', `@${before.nameOf(source)}: The target does not define it for others.`))
      continue
    }
    const needsRun = clock.isOver || options.args !== undefined || !changes.haveOneTarget
    if (!needsRun && changes.areAlike(source, target)) continue
    // The inliner empties such a function some steps before it is deleted.
    if (!isDiscardable(source) || !isEmptied(target) || changes.isUsedInTarget(target)) pairs.push([source, target])
  }

  // A whole program says most, so it goes first and gets half of the time.
  const rank = ([source]: Global[]): number =>
    before.nameOf(source) === 'main' ? 0 : first.includes(before.nameOf(source)) ? 1 : 2
  pairs.sort((a, b) => rank(a) - rank(b))
  for (const [at, pair] of pairs.entries()) {
    const name = before.nameOf(pair[0])
    const share = clock.secondsLeft / Math.min(pairs.length - at, rank(pair) < 2 ? 2 : MOST_SHARES)
    const seconds = Math.max(share, Math.min(clock.secondsLeft, LEAST_SECONDS))
    const result = clock.isOver
      ? plain('unknown', 'The time ran out before its turn.')
      : await checkPair(...pair, changes, true, { ...options, seconds })
    results.push({ ...result, reason: `@${name}: ${result.reason}` })
    if (result.verdict === 'refuted') break
  }

  const [worst] = results.toSorted((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict))
  const inputs = results.reduce((sum, result) => sum + result.inputs, 0)
  if (worst && worst.verdict !== 'proved') {
    const isAlone = results.length === 1 || worst.verdict === 'refuted'
    const tally = isAlone ? '' : `Of ${counted(results.length, 'function')} that may differ: ${tallyOf(results)}. `
    return { ...worst, reason: tally + worst.reason, inputs }
  }
  const changed = only ? null : changedBesideFunctions(before, after, changes)
  if (changed)
    return { ...plain(inputs > 0 ? 'tested' : 'unknown', `${changed} has changed, which no proof covers.`), inputs }
  if (results.length === 1) return worst
  return { ...plain('proved', `Every function that is visible outside${leading} is unchanged or proved.`), inputs }
}

const isEmptied = ({ body }: Global): boolean => body.opcode(body.first(body.entry)) === Op.Unreachable

const assemblyOf = ({ assembly, atoms }: Module): string => assembly.map((line) => atoms.text(line)).join('\n')

/** Something else that is visible outside, and not the same. */
function changedBesideFunctions(before: Module, after: Module, changes: Changes): string | null {
  const variable = before.globals.find((global) => {
    if (global.kind === 'function' || global.hasLocalLinkage || global.isDeclaration) return false
    const twin = after.findGlobal(before.nameOf(global))
    return twin ? !changes.areAlike(global, twin) : !isDiscardable(global)
  })
  if (variable) return `@${before.nameOf(variable)}`
  const added = ['llvm.global_ctors', 'llvm.global_dtors'].find(
    (name) => after.findGlobal(name) && !before.findGlobal(name),
  )
  if (added) return `@${added}`
  return assemblyOf(before) === assemblyOf(after) ? null : "The module's assembly"
}
