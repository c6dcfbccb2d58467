import type { Value } from '../../ir/value'
import { match, ordersOf, parsePattern, type Bindings, type Pattern } from '../simplify/pattern'
import type { Builder } from './builder'
import type { Site } from './site'

export interface Application {
  reason: string
  /** Gives the value that replaces the instruction. */
  build(builder: Builder): Value
}

/** The rewrite; or the condition that stops it, in words; or null where the rule does not come close. */
export type Verdict = Application | string | null

type Judge = (bindings: Bindings, site: Site) => Verdict

export interface Rule {
  name: string
  summary: string
  forms: { pattern: Pattern; judge: Judge }[]
}

export interface Finding<Outcome = Application | string> {
  rule: string
  bindings: Bindings
  verdict: Outcome
}

/** `forms` has a judge for each pattern. */
export function rule(name: string, summary: string, forms: Record<string, Judge>): Rule {
  const ordered = Object.entries(forms).flatMap(([text, judge]) =>
    ordersOf(parsePattern(text)).map((pattern) => ({ pattern, judge })),
  )
  return { name, summary, forms: ordered }
}

export const because = (reason: string, build: Application['build']): Application => ({ reason, build })

/** The first form of the rule that applies, or else the first that comes close. */
export function tryRule({ name, forms }: Rule, site: Site): Finding | null {
  let nearest: Finding | null = null
  for (const { pattern, judge } of forms) {
    const bindings = match(site.body, pattern, site.expression)
    const verdict = bindings && judge(bindings, site)
    if (!bindings || !verdict) continue
    if (typeof verdict !== 'string') return { rule: name, bindings, verdict }
    nearest ??= { rule: name, bindings, verdict }
  }
  return nearest
}
