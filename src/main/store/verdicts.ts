import * as v from 'valibot'
import { DIFFERENCE_KINDS, VERDICTS, type StepVerdict, type Verdict } from '../../shared/model/check'
import type { Database } from './database'

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0))

const schema = v.object({
  step: count,
  function: v.nullable(v.string()),
  verdict: v.picklist(VERDICTS),
  reason: v.string(),
  counterexample: v.nullable(
    v.object({
      function: v.string(),
      args: v.string(),
      setting: v.array(v.string()),
      seed: count,
      hidesInternals: v.boolean(),
      difference: v.object({
        kind: v.picklist(DIFFERENCE_KINDS),
        what: v.string(),
        source: v.string(),
        target: v.string(),
      }),
    }),
  ),
  inputs: count,
  bound: v.nullable(v.number()),
  sourceUb: v.nullable(v.object({ args: v.string(), message: v.string() })),
})

interface Row {
  step: number
  function: string
  verdict: Verdict
  details: string
}

/** Stands for the whole step. */
const NO_FUNCTION = ''
const ROWS = 'SELECT step, function, verdict, details FROM verdicts JOIN steps ON id = step'

/** What the checks of a recording's steps found. */
export class VerdictTable {
  constructor(private readonly database: Database) {}

  /** It takes the place of an earlier one. */
  put(given: StepVerdict): void {
    const { step, function: name, verdict, ...details } = v.parse(schema, given)
    const sql = 'INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?, ?)'
    this.database.run(sql, step, name ?? NO_FUNCTION, verdict, JSON.stringify(details))
  }

  /** That for the function if there is one, and else that of the whole step. */
  get(step: number, name: string | null = null): StepVerdict | null {
    const sql = `${ROWS} WHERE step = ? AND function IN (?, ?) ORDER BY function DESC`
    const row = this.database.get<Row>(sql, step, name ?? NO_FUNCTION, NO_FUNCTION)
    return row ? this.decode(row) : null
  }

  /** By step, and that of a whole step before those for its functions. */
  all(): StepVerdict[] {
    return this.database.all<Row>(`${ROWS} ORDER BY step, function`).map((row) => this.decode(row))
  }

  /** As `all`, without the details. */
  outline(): Pick<StepVerdict, 'step' | 'function' | 'verdict'>[] {
    const sql = 'SELECT step, function, verdict FROM verdicts ORDER BY step, function'
    const rows = this.database.all<Omit<Row, 'details'>>(sql).filter(({ verdict }) => VERDICTS.includes(verdict))
    return rows.map((row) => ({ ...row, function: row.function || null }))
  }

  private decode({ details, ...row }: Row): StepVerdict {
    try {
      return v.parse(schema, { ...JSON.parse(details), ...row, function: row.function || null })
    } catch {
      throw this.database.damaged(`the verdict on step ${row.step} cannot be read`)
    }
  }
}
