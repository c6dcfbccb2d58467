/** How the timeline names passes and what they ran on. */
import type { Scope } from '../../shared/timeline'
import { readable } from '../state/names.svelte'

const KINDS: Record<Scope, string> = {
  module: 'Module',
  component: 'CGSCC',
  function: 'Function',
  loop: 'Loop',
  machine: 'Machine',
}

/** Any text, with each symbol in it made readable. */
export const withReadableNames = (text: string): string => text.replace(/[\w$.?@#]+/g, readable)

/** Every name that the new pass manager gives would end the same, and room is short. */
export const passName = (pass: string): string => pass.replace(/(?<=\w)Pass\b/, '').replaceAll('llvm::', '')

/** In one function's timeline, a group that ran on just that function need not name it. */
export function groupTitle(scope: Scope, label: string, subject: string | null): { kind: string; name: string } {
  if (label === subject) return { kind: `${KINDS[scope]} passes`, name: '' }
  return { kind: KINDS[scope], name: withReadableNames(label) }
}
