/** The options of LLVM that give each kind of trace at the least cost. */
import type { Feature } from '../toolchain'

/** No function is named so, and an empty filter would let all through. */
const NO_FUNCTION = 'irscope:none'

/** rustc splits options at any of Unicode's spaces, so a name from a recording could bring an option of its own. */
const UNFILTERABLE = /^$|[,\s\p{White_Space}]/u
/** With more functions than this, a filter saves less than a dump folder, which LLVM 19 cannot combine with one. */
export const MOST_FILTERED = 3

function filter(functions: readonly string[]): string[] {
  const unfit = functions.find((name) => UNFILTERABLE.test(name))
  if (unfit !== undefined) {
    throw new Error(
      `LLVM cannot single out '${unfit}', whose name is empty or has a comma or a space; fetch all functions`,
    )
  }
  return functions.map((name) => `-filter-print-funcs=${name}`)
}

/**
 * A dump after each pass, of some functions or, with null, of all. Standard error costs a system call for each token,
 * so the dumps go to `folder` where the tool can do that.
 */
export function dumpFlags(features: Feature[], functions: readonly string[] | null, folder: string | null): string[] {
  const flags = ['-print-after-all']
  if (functions) flags.push(...filter([NO_FUNCTION, ...functions]))
  if (features.includes('dumpFolder')) flags.push('-print-pass-numbers')
  if (folder) flags.push(`-ir-dump-directory=${folder}`)
  if (features.includes('loopScope')) flags.push('-print-loop-func-scope')
  if (features.includes('addresses')) flags.push('-print-inst-addrs')
  return flags
}

export interface StepPlace {
  /** Null in code generation, which has no numbers. */
  number: number | null
  /** The filter under which it has that number, if any. */
  numberedFor: readonly string[] | null
  /** The function that the step ran on or, for a module pass, any that exists then. */
  function: string | null
}

/** The whole module after each of the steps and, unless `byNumber`, after others too. */
export function moduleFlags(
  features: Feature[],
  steps: readonly StepPlace[],
  hasFolder: boolean,
): { llvm: string[]; toFolder: boolean; byNumber: boolean } {
  const numbers = steps.map(({ number }) => number)
  const byNumber = !numbers.includes(null) && features.includes(steps.length > 1 ? 'afterNumbers' : 'afterNumber')
  const names = [...new Set(steps.map((step) => step.function ?? ''))]
  const canFilter = names.length <= MOST_FILTERED && !names.some((name) => UNFILTERABLE.test(name))
  const only = steps[0].numberedFor ?? (!byNumber && canFilter ? names : null)
  // LLVM 19 cannot name the file of a dump that only a number asks for.
  const toFolder = hasFolder && (features.includes('filteredFolder') || (!only && !byNumber))
  const llvm = [byNumber ? `-print-after-pass-number=${numbers.join()}` : '-print-after-all', '-print-module-scope']
  if (only) llvm.push(...filter(only))
  if (toFolder || steps[0].numberedFor) llvm.push('-print-pass-numbers')
  return { llvm, toFolder, byNumber }
}
