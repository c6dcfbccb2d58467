import { textOf } from '../../shared/drawing/cards'
import type { Drawing } from '../../shared/drawing/scene'
import type { GraphNode } from '../../shared/model/graph'

export interface FlowMatch {
  block: GraphNode
  /** The block itself, or an instruction in it. */
  target: number
}

/** The block of that very name, then all others whose name holds the text, then the instructions that do. */
export function flowMatches({ graph, listing }: Pick<Drawing, 'graph' | 'listing'>, text: string): FlowMatch[] {
  const wanted = text.trim().toLowerCase()
  if (!wanted) return []
  const holds = (each: string): boolean => each.toLowerCase().includes(wanted)
  const isExact = ({ block }: FlowMatch): number => Number([wanted, `%${wanted}`].includes(block.title.toLowerCase()))
  const blocks: FlowMatch[] = []
  const instructions: FlowMatch[] = []
  for (const block of graph.nodes) {
    if (typeof block.target === 'number' && holds(block.title)) blocks.push({ block, target: block.target })
    const rows = listing?.blocks.get(block.key)
    for (let index = 0; rows && index < rows.count; index++) {
      const row = rows.at(index)
      // The hint starts with the raw line, of which the row is a short and demangled form.
      const raw = row.hint?.split('\n')[0] ?? ''
      // The lines of a switch or an invoke are one instruction.
      if (!row.id || row.id === instructions.at(-1)?.target) continue
      if (holds(raw) || holds(textOf(row))) instructions.push({ block, target: row.id })
    }
  }
  return [...blocks.sort((a, b) => isExact(b) - isExact(a)), ...instructions]
}
