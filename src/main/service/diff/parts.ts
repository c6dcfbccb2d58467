/** Two modules compared part by part, wherever they come from. */
import type { DiffOptions } from '../../../shared/api/changes'
import type { ChangedPart, ModuleDiff } from '../../../shared/changes'
import { counted } from '../../../shared/format'
import { ModulePair } from '../../diff/modules'
import { countChanges, type Comparison } from '../../diff/rows'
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

export interface Differences {
  parts: { function: string | null; comparison: Comparison }[]
  notices: string[]
  isWhole: ModuleDiff['isWhole']
  /** Whether some function could not be compared. */
  isPartial: boolean
}

export function filePair(inputs: Pick<Input, 'name' | 'bytes'>[], options: DiffOptions): Pair {
  const [before, after] = inputs.map(({ name, bytes }) => ({ name, parsed: parseModule(bytes, { lazy: true }) }))
  return new ModulePair(before, after, options)
}

/** What differs: in the whole module, or in `only` one function. */
export function* differences(pair: Pair, only?: string): Work<Differences> {
  const all = pair.names()
  if (only !== undefined && !all.includes(only) && !pair.whole?.()) throw noSuchFunction(only, all)
  const names = only === undefined ? [null, ...all] : [only]
  let parts: Differences['parts'] = []
  for (const [done, name] of names.entries()) {
    if (pair.whole?.()) break
    if (name !== null && pair.isPlainlySame(name)) continue
    parts.push({ function: name, comparison: (name !== null && pair.survey?.(name)) || pair.compare(name) })
    yield { label: 'Comparing', done, total: names.length }
  }
  const whole = pair.whole?.()
  if (whole) parts = [{ function: null, comparison: whole }]
  const unknown = parts.filter((part) => part.function !== null && part.comparison.isUnknown)
  const told = unknown.length > 1 ? parts.filter((part) => part.function === null || !part.comparison.isUnknown) : parts
  const notices = new Set(told.flatMap(({ comparison }) => comparison.notices()))
  if (unknown.length > 1) {
    notices.add(
      `${counted(unknown.length, 'function')} of ${all.length} could not be compared: the recording does not hold them at both steps.`,
    )
  }
  return {
    parts: parts.filter(({ comparison }) => comparison.changes().length > 0),
    notices: [...notices],
    isWhole: Boolean(whole),
    isPartial: unknown.length > 0,
  }
}

export function summarize({ parts, notices, isWhole }: Differences): ModuleDiff {
  const summary = ({ function: name, comparison }: Differences['parts'][number]): ChangedPart => ({
    function: name,
    kind: comparison.wholeKind ?? 'changed',
    counts: countChanges(comparison.changes()),
  })
  return { parts: parts.map(summary), notices, isWhole }
}
