/** A place in words that still hold after the file has changed: names and passes, and no ids or step numbers. */
import * as v from 'valibot'
import { TOKEN_SIZE, type Code } from '../../shared/model/code'
import type { StepRow } from '../../shared/model/timeline'

export const landmarkSchema = v.object({
  function: v.string(),
  pass: v.string(),
  stage: v.nullable(v.number()),
  /** Which run of that pass on the function, from 0. With null, the last that changed it. */
  turn: v.nullable(v.number()),
  rewrite: v.nullable(v.number()),
  target: v.nullable(v.string()),
  isLocal: v.boolean(),
  /** Set while the file as written is shown. */
  line: v.nullable(v.number()),
  view: v.string(),
})
export type Landmark = v.InferOutput<typeof landmarkSchema>

/** Undefined while it may be still to come. Once `isFinal`, the nearest earlier stage stands in. */
export function stepOf({ pass, stage, turn }: Landmark, steps: StepRow[], isFinal: boolean): StepRow | undefined {
  const runs = steps.filter((row) => row.pass === pass)
  const byTurn = turn === null ? isFinal && runs.findLast((row) => row.changed) : runs[turn]
  const exact = stage === null ? byTurn : runs.find((row) => row.stage === stage)
  return (
    exact ||
    (isFinal ? steps.findLast((row) => (row.stage ?? Infinity) <= (stage ?? -1) || row === steps[0]) : undefined)
  )
}

const withoutNumbers = (line: string): string => line.replace(/([!#])\d+/g, '$1').trim()
const spelling = ({ text, tokens }: Code, token: number): string => text.slice(tokens[token], tokens[token + 1])

/** The offset of the first token that names a local and passes the test, or null. */
function firstMention({ tokens }: Code, test: (token: number, id: number) => boolean): number | null {
  for (let at = 0; at < tokens.length; at += TOKEN_SIZE) if (tokens[at + 3] !== 0 && test(at, tokens[at + 3])) return at
  return null
}

/** As the code spells it; for an instruction without a result, its line. */
export function localName(code: Code, id: number): string | null {
  const token = firstMention(code, (_, named) => named === id)
  if (token !== null) return spelling(code, token)
  const line = code.lineIds.indexOf(id)
  return line < 0 ? null : withoutNumbers(code.text.split('\n', line + 1)[line])
}

/** The reverse of `localName`. */
export function findLocal(code: Code, name: string): number | null {
  const token = firstMention(code, (token) => spelling(code, token) === name)
  if (token !== null) return code.tokens[token + 3]
  return code.lineIds[code.text.split('\n').findIndex((line) => withoutNumbers(line) === name)] || null
}
