/** Where a module's instructions are, and which passes moved them. */
import type { FunctionOrder, Overview, PassEffect, SizeRow } from '../../../shared/api/reading'
import { isMangled, splitName } from '../../../shared/display/names'
import { changerOf, followsWholeModule } from '../compare/coverage'
import { demangle } from '../demangle'
import type { History } from '../history/history'
import type { Work } from '../work'

const LISTED = 40

interface FunctionSize extends SizeRow {
  /** Instructions gained or lost, summed over the steps. A change that keeps the size counts as one. */
  change: number
}

export class Sizes {
  private readonly functions = new Map<string, FunctionSize>()
  private readonly passes = new Map<string, PassEffect>()

  constructor(history: History) {
    const { read, functions } = history
    for (const { step, part, size, changed } of read.sizeChanges()) {
      if (size === null) continue
      const name = functions.nameOf(part)
      let row = this.functions.get(name)
      if (!row) {
        // A function that a pass makes starts from nothing. One that a log shows late starts from its first dump.
        const inputSize = changed && followsWholeModule(read, step) ? 0 : size
        this.functions.set(name, (row = { name, inputSize, size: inputSize, change: 0 }))
      }
      const change = size - row.size
      row.size = size
      if (step === 0 || (!changed && change === 0)) continue
      row.change += Math.max(1, Math.abs(change))
      this.credit(changerOf(history, { step, changed }), { function: name, step, change })
    }
  }

  /** The greatest first; those that are not known yet keep their order at the end. */
  sort(names: string[], order: Extract<FunctionOrder, 'size' | 'change'>): string[] {
    const keyed = names.map((name) => ({ name, key: this.functions.get(name)?.[order] ?? -1 }))
    return keyed.sort((a, b) => b.key - a.key).map(({ name }) => name)
  }

  *overview(listedCount: number): Work<Overview> {
    const rows = [...this.functions.values()]
    const scopes = new Map<string, SizeRow>()
    for (const [done, { name, inputSize, size }] of rows.entries()) {
      const scope = isMangled(name) ? splitName(demangle(name)).scope.replace(/^<(&(mut )?)?| as .*/g, '') : ''
      const key = scope.replace(/<.*/, '').split('::').slice(0, 2).join('::')
      const sum = scopes.get(key) ?? { name: key, inputSize: 0, size: 0 }
      scopes.set(key, { name: key, inputSize: sum.inputSize + inputSize, size: sum.size + size })
      yield { label: 'Adding up', done, total: rows.length }
    }
    const largest = (all: SizeRow[]): SizeRow[] => all.sort((a, b) => b.size - a.size).slice(0, LISTED)
    return {
      functionCount: rows.length,
      listedCount,
      inputSize: rows.reduce((sum, row) => sum + row.inputSize, 0),
      size: rows.reduce((sum, row) => sum + row.size, 0),
      largest: largest(rows),
      scopes: scopes.size > 1 ? largest([...scopes.values()]) : [],
      passes: [...this.passes.values()]
        .map((effect) => ({ ...effect, top: mostMoved(effect.top) }))
        .sort((a, b) => b.added + b.removed - a.added - a.removed),
    }
  }

  private credit(pass: string, move: PassEffect['top'][number]): void {
    const effect = this.passes.get(pass) ?? { pass, added: 0, removed: 0, changes: 0, top: [] }
    this.passes.set(pass, effect)
    effect[move.change > 0 ? 'added' : 'removed'] += Math.abs(move.change)
    effect.changes++
    if (effect.top.push(move) > 10 * LISTED) effect.top = mostMoved(effect.top)
  }
}

const mostMoved = (moves: PassEffect['top']): PassEffect['top'] =>
  moves.toSorted((a, b) => Math.abs(b.change) - Math.abs(a.change)).slice(0, LISTED / 4)
