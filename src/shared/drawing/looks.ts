/** How each kind of node, edge and change looks. Each has a mark, a label or a dash, so colour is never the only sign. */
import type { Change, NodeKind } from '../model/graph'

/** The name of one of the window's colour tokens. */
export type Colour = `--${string}`

export const KINDS: Record<NodeKind, { mark: string; name: string; fill: Colour }> = {
  argument: { mark: '▼', name: 'argument', fill: '--series-2' },
  instruction: { mark: '■', name: 'instruction', fill: '--series-1' },
  phi: { mark: 'φ', name: 'phi', fill: '--series-4' },
  constant: { mark: '○', name: 'constant', fill: '--surface-hover' },
  global: { mark: '◆', name: 'global', fill: '--series-3' },
  struct: { mark: '▤', name: 'struct', fill: '--series-6' },
  array: { mark: '▥', name: 'array', fill: '--series-2' },
  node: { mark: '□', name: 'uniqued node', fill: '--series-1' },
  distinct: { mark: '▣', name: 'distinct node', fill: '--series-5' },
  function: { mark: '■', name: 'function', fill: '--series-1' },
  declaration: { mark: '□', name: 'no body here', fill: '--surface-hover' },
  entry: { mark: '▼', name: 'entry', fill: '--series-2' },
  block: { mark: '■', name: 'block', fill: '--series-1' },
  exit: { mark: '●', name: 'exit', fill: '--series-6' },
  pad: { mark: '◆', name: 'exception pad', fill: '--series-3' },
  unreachable: { mark: '×', name: 'never reached', fill: '--surface-hover' },
  folded: { mark: '▸', name: 'folded', fill: '--series-4' },
}

export const CHANGES: Record<Change | 'moved', { mark: string; colour: Colour; fill: Colour }> = {
  added: { mark: '+', colour: '--added', fill: '--added-surface' },
  removed: { mark: '−', colour: '--removed', fill: '--removed-surface' },
  changed: { mark: '~', colour: '--changed', fill: '--changed-surface' },
  moved: { mark: '↕', colour: '--moved', fill: '--moved-surface' },
}

export interface Stroke {
  colour: Colour
  width: number
  dash: number[]
}

export const STROKES = {
  plain: { colour: '--border-strong', width: 1.2, dash: [] },
  true: { colour: '--syntax-type', width: 1.2, dash: [] },
  false: { colour: '--syntax-global', width: 1.2, dash: [] },
  phi: { colour: '--syntax-keyword', width: 1.2, dash: [] },
  unwind: { colour: '--syntax-label', width: 1.2, dash: [2, 3] },
  back: { colour: '--syntax-keyword', width: 1.6, dash: [7, 4] },
  added: { colour: '--added', width: 2.4, dash: [] },
  removed: { colour: '--removed', width: 1.2, dash: [4, 4] },
  changed: { colour: '--changed', width: 2, dash: [] },
} satisfies Record<string, Stroke>

/** What an edge is, whatever the step did to it. */
export type LineKind = Exclude<keyof typeof STROKES, Change>

/** A change gives its colour and width, and its dash if it has one. */
export function strokeOf({ line, change }: { line: LineKind; change?: Change }): Stroke {
  if (!change) return STROKES[line]
  return STROKES[change].dash.length > 0 ? STROKES[change] : { ...STROKES[change], dash: STROKES[line].dash }
}

/** Nested groups take these in turn. */
export const GROUP_FILLS: Colour[] = ['--surface-bar', '--surface-panel']
