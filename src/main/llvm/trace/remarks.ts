/** Optimisation remarks, as each tool words them. */
import type { Remark } from '../../../shared/model/timeline'

/** opt and llc tell neither the kind nor the origin. */
export type TracedRemark = Omit<Remark, 'step' | 'pass' | 'function'>

const PLACE = '(?<file>.*?):(?<line>\\d+):(?<column>\\d+)'

const WORDINGS = [
  new RegExp(`^remark: ${PLACE}: (?<message>.*)$`, 's'),
  new RegExp(`^(?:${PLACE}: )?remark: (?<message>.*) \\[-R(?<kind>pass(?:-\\w+)?)=?(?<origin>[\\w-]*)\\]$`, 's'),
  new RegExp(`^note: ${PLACE}:? (?<origin>[\\w-]+) \\((?<kind>\\w+)\\): (?<message>.*)$`, 's'),
]

const KINDS: Record<string, TracedRemark['kind'] | undefined> = {
  pass: 'passed',
  success: 'passed',
  'pass-missed': 'missed',
  missed: 'missed',
  failure: 'missed',
  'pass-analysis': 'analysis',
  analysis: 'analysis',
}

export const startsRemark = (line: string): boolean => /^(?:.*?: )?remark: |^note: .* [\w-]+ \(\w+\): /.test(line)

/** Whether the line after a remark is more of it, as the vectoriser's reasons are, or a message of its own. */
export const continuesRemark = (line: string): boolean =>
  !/^$|: |^(?:In file included|PLEASE submit|Stack dump|\d+ \w+ generated|\s)/.test(line)

export function parseRemark(text: string): TracedRemark | null {
  for (const wording of WORDINGS) {
    const found = wording.exec(text)?.groups as Record<string, string | undefined> | undefined
    if (!found) continue
    const line = Number(found.line ?? 0)
    return {
      kind: KINDS[found.kind ?? ''] ?? null,
      origin: found.origin ?? '',
      message: found.message?.replaceAll('\n', ' ') ?? '',
      file: line > 0 ? (found.file ?? null) : null,
      line,
      column: Number(found.column ?? 0),
    }
  }
  return null
}

/** The function that a remark is about: the one that its step ran on, or the caller that the inliner names. */
export function functionOf({ message }: TracedRemark, functions: readonly string[]): string | null {
  return functions.length === 1 ? functions[0] : (/ inlined into '?([^'\s]+)/.exec(message)?.[1] ?? null)
}
