/** Two modules compared part by part, wherever they come from. */
import type { DiffOptions } from '../../../shared/api/changes'
import { counted, grouped } from '../../../shared/display/format'
import type { ChangedPart, ModuleDiff } from '../../../shared/model/changes'
import { countChanges, type Change, type Comparison } from '../../diff/comparison'
import { ModulePair } from '../../diff/modules'
import { parseModule } from '../../text/parser/module'
import { noSuchFunction } from '../errors'
import type { Input } from '../input'
import type { Work } from '../work'

export interface Pair {
  /** The functions that either side defines. */
  names(): string[]
  /** True only where `compare` would find no change. */
  isPlainlySame(name: string): boolean
  /** A function or, with null, all outside the definitions. */
  compare(name: string | null): Comparison
  /** The same changes, more cheaply, with ids that mean nothing elsewhere. */
  survey?(name: string): Comparison
  /** Takes the place of all parts, once it is known that they cannot be compared one by one. */
  whole?(): Comparison | null
}

interface Differences<Part> extends Omit<ModuleDiff, 'parts'> {
  parts: Part[]
  /** Whether some function could not be compared. */
  isPartial: boolean
}

export function filePair(inputs: Pick<Input, 'name' | 'bytes'>[], options: DiffOptions): Pair {
  const [before, after] = inputs.map(({ name, bytes }) => ({ name, parsed: parseModule(bytes, { lazy: true }) }))
  return new ModulePair(before, after, options)
}

/** What differs: in the whole module, or in `only` one function. A comparison is large, so only its `digest` is kept. */
export function* differences<Part>(
  pair: Pair,
  digest: (name: string | null, comparison: Comparison, changes: Change[]) => Part,
  only?: string,
): Work<Differences<Part>> {
  const all = pair.names()
  if (only !== undefined && !all.includes(only) && !pair.whole?.()) throw noSuchFunction(only, all)
  let parts: Part[] = []
  let notices = new Set<string>()
  const unknown: Comparison[] = []
  const take = (name: string | null, comparison: Comparison): unknown => {
    if (name !== null && comparison.isUnknown) return unknown.push(comparison)
    const changes = comparison.changes()
    for (const notice of comparison.notices()) notices.add(notice)
    return changes.length > 0 && parts.push(digest(name, comparison, changes))
  }

  const names = only === undefined ? [null, ...all] : [only]
  for (const [done, name] of names.entries()) {
    if (pair.whole?.()) break
    if (name === null) take(name, pair.compare(name))
    else if (!pair.isPlainlySame(name)) take(name, pair.survey?.(name) ?? pair.compare(name))
    yield { label: 'Comparing', done, total: names.length }
  }
  const whole = pair.whole?.()
  if (whole) {
    ;[parts, notices] = [[], new Set()]
    take(null, whole)
  }
  const lacking = `${grouped(unknown.length)} of ${counted(all.length, 'function')} are not compared: the recording does not hold them at both steps.`
  const rest = unknown.length > 1 ? [lacking] : (unknown.at(0)?.notices() ?? [])
  return { parts, notices: [...notices, ...rest], isWhole: Boolean(whole), isPartial: unknown.length > 0 }
}

export function* summarize(pair: Pair): Work<ModuleDiff> {
  const { parts, notices, isWhole } = yield* differences(pair, (name, { wholeKind }, changes): ChangedPart => ({
    function: name,
    kind: wholeKind ?? 'changed',
    counts: countChanges(changes),
  }))
  return { parts, notices, isWhole }
}
