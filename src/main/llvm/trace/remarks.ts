/** Optimisation remarks, as each tool words them. */

export interface TracedRemark {
  /** opt and llc tell neither the kind nor the origin. */
  kind: 'passed' | 'missed' | 'analysis' | null
  /** The name by which the pass signs, such as `inline`. */
  origin: string
  message: string
  file: string | null
  line: number
  column: number
}

const PLACE = '(?<file>.*?):(?<line>\\d+):(?<column>\\d+)'

const WORDINGS = [
  new RegExp(`^remark: ${PLACE}: (?<message>.*)$`),
  new RegExp(`^(?:${PLACE}: )?remark: (?<message>.*) \\[-R(?<kind>pass(?:-\\w+)?)=?(?<origin>[\\w-]*)\\]$`),
  new RegExp(`^note: ${PLACE}:? (?<origin>[\\w-]+) \\((?<kind>\\w+)\\): (?<message>.*)$`),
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

export function parseRemark(text: string): TracedRemark | null {
  for (const wording of WORDINGS) {
    const found = wording.exec(text)?.groups as Record<string, string | undefined> | undefined
    if (!found) continue
    const line = Number(found.line ?? 0)
    return {
      kind: KINDS[found.kind ?? ''] ?? null,
      origin: found.origin ?? '',
      message: found.message ?? '',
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
