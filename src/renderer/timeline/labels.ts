/** How the timeline names passes and what they ran on. */
import type { TreeRow } from '../../shared/model/step-tree'
import type { Scope } from '../../shared/model/timeline'
import { briefly, readable } from '../state/names.svelte'

type GroupRow = Extract<TreeRow, { kind: 'group' }>

const KINDS: Record<Scope, { tag: string; title: string }> = {
  module: { tag: 'mod', title: 'Module passes' },
  component: { tag: 'scc', title: 'CGSCC passes' },
  function: { tag: 'fn', title: 'Function passes' },
  loop: { tag: 'loop', title: 'Loop passes' },
  machine: { tag: 'mir', title: 'Machine passes' },
}

const SYMBOL = /[\w$.?@#]+/g

/** Any text, with each symbol in it made readable. */
export const withReadableSymbols = (text: string): string => text.replace(SYMBOL, readable)

/** The same where lists of parameters would push the rest out of sight. */
export const withBriefSymbols = (text: string): string => text.replace(SYMBOL, briefly)

/** Room is short: `SROAPass` is `SROA`, and `Greedy Register Allocator (greedy)` is `greedy`, as llc's options name it. */
export function passName(pass: string): string {
  return /. \(([\w-]+)\)$/.exec(pass)?.[1] ?? pass.replace(/(?<=\w)Pass\b/, '').replaceAll('llvm::', '')
}

/** LLVM calls every loop whose header has no name the same, which tells nothing. */
export const unitName = (unit: string): string => (unit.includes('<unnamed loop>') ? '' : withBriefSymbols(unit))

/** In one function's timeline, a group that ran on just that function need not name it. */
export function groupTitle(
  { scope, label, isSweep }: GroupRow,
  subject: string | null,
): { tag: string; title: string; name: string } {
  if (isSweep) return { tag: '', title: label || KINDS[scope].title, name: '' }
  return { ...KINDS[scope], name: label === subject ? '' : unitName(label) }
}
