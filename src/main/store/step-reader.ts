import { SCOPES, type Page, type Remark } from '../../shared/model/timeline'
import { knownOrNull, type Database, type Raw } from './database'
import { OUTSIDE_FUNCTIONS, type Run, type Step } from './rows'

/** A step, as one function took part in it. */
export interface FunctionStep extends Step {
  /** The newest whole step of its module, at or before it. */
  lastWhole: number | null
  rewriteCount: number
  remarkCount: number
}

const STEP = `s.id, s.run, s.number, s.pass, s.stage, s.scope, s.unit, s.label, s.changed, s.whole,
  s.changed_module AS changedModule, s.skipped, s.failure`
const IN_MODULE = 'run IN (SELECT id FROM runs WHERE module = ?)'

function toStep<Row extends Step>(raw: Raw<Row>): Row {
  const { scope, changed, whole, changedModule } = raw as Record<keyof Step, number>
  const decoded = { changed: knownOrNull(changed), whole: whole !== 0, changedModule: changedModule !== 0 }
  return Object.assign(raw, decoded, { scope: SCOPES[scope] ?? 'module' }) as Row
}

/** The queries for runs, steps and remarks. */
export class StepReader {
  constructor(protected readonly database: Database) {}

  damaged(cause: string): Error {
    return this.database.damaged(cause)
  }

  /** Differs after any write but that of a verdict or a note. */
  revision(): number {
    return this.database.revision
  }

  runs(): Run[] {
    return this.database.all('SELECT id, module, tool, command FROM runs ORDER BY id')
  }

  /** What made the steps, with its version. */
  tool(): string {
    return this.runs()[0]?.tool ?? 'unknown'
  }

  lastStep(): number {
    return this.database.value<number>('SELECT max(id) FROM steps') ?? 0
  }

  /** The last step that is not in machine code. */
  lastIrStep(): number {
    return this.database.value<number>('SELECT max(id) FROM steps WHERE scope != ?', SCOPES.indexOf('machine')) ?? 0
  }

  step(id: number): Step | null {
    const row = this.database.get<Raw<Step>>(`SELECT ${STEP} FROM steps s WHERE id = ?`, id)
    return row ? toStep(row) : null
  }

  /** Those after a step, and no more than `limit`. */
  steps(after = 0, limit = -1): Step[] {
    const sql = `SELECT ${STEP} FROM steps s WHERE id > ? ORDER BY id LIMIT ?`
    return this.database.all<Raw<Step>>(sql, after, limit).map(toStep)
  }

  /** For each step in turn, a digit: 0 if it changed nothing, 1 if it did, 2 if unknown; plus 4 if it is whole. */
  outcomes(): string {
    const sql = "SELECT group_concat(coalesce(changed, 2) + 4 * whole, '') FROM (SELECT * FROM steps ORDER BY id)"
    return this.database.value<string>(sql) ?? ''
  }

  failures(): { id: number; failure: string }[] {
    return this.database.all('SELECT id, failure FROM steps WHERE failure IS NOT NULL')
  }

  /** The functions of a step that ran on several. */
  members(step: number): number[] {
    return this.database.all<{ part: number }>('SELECT part FROM members WHERE step = ?', step).map((row) => row.part)
  }

  /** Each step that ran on the function or on its module, or that may have changed the function. */
  stepsOf(part: number, module: number): FunctionStep[] {
    const rows = this.database.all<Raw<FunctionStep>>(
      `SELECT ${STEP},
         (SELECT id FROM steps WHERE whole AND id <= s.id AND ${IN_MODULE} ORDER BY id DESC LIMIT 1) AS lastWhole,
         (SELECT total(count) FROM rewrites WHERE step = s.id AND part IN (?, ${OUTSIDE_FUNCTIONS})) AS rewriteCount,
         (SELECT count(*) FROM remarks INDEXED BY remarks_by_step WHERE step = s.id AND part = ?) AS remarkCount
       FROM steps s WHERE id IN (
         SELECT id FROM steps WHERE unit IS NULL AND scope = 0 AND ${IN_MODULE}
         UNION SELECT id FROM steps WHERE unit = ? UNION SELECT step FROM members WHERE part = ?
         UNION SELECT step FROM states WHERE part = ? AND changed IS NOT 0 UNION SELECT step FROM remarks WHERE part = ?
       ) ORDER BY id`,
      ...[module, part, part, module, part, part, part, part],
    )
    return rows.map(toStep)
  }

  /** Whether the parts of the step's module add up to the module after it. */
  isWhole(step: number): boolean {
    return this.database.value<number>('SELECT whole FROM steps WHERE id = ?', step) === 1
  }

  /** The newest whole step of a module, at or before `step`. */
  lastWhole(module: number, step: number): number | null {
    const sql = `SELECT id FROM steps WHERE whole AND id <= ? AND ${IN_MODULE} ORDER BY id DESC LIMIT 1`
    return this.database.value<number>(sql, step, module)
  }

  /** The newest step at or before `step` that changed existing types, globals or metadata. */
  lastModuleChange(step: number): number {
    return this.database.value<number>('SELECT max(id) FROM steps WHERE changed_module AND id <= ?', step) ?? 0
  }

  nextModuleChange(step: number): number | null {
    return this.database.value<number>('SELECT min(id) FROM steps WHERE changed_module AND id > ?', step)
  }

  /** With null for `part` or `step`, those of any. Each holds all the `words`, which are in lower case. */
  remarks(
    { part, step, words = [] }: { part: number | null; step: number | null; words?: string[] },
    offset: number,
    limit: number,
  ): Page<Omit<Remark, 'function'> & { part: number | null }> {
    const from = `FROM remarks JOIN steps ON steps.id = step
      WHERE ${part === null ? '1' : 'part = ?'} AND ${step === null ? '1' : 'step = ?'} AND NOT EXISTS (
        SELECT 1 FROM json_each(?) WHERE NOT instr(lower(concat_ws(' ', kind, pass, origin, message)), value)
      )`
    const values = [part, step, JSON.stringify(words)].filter((value) => value !== null)
    const sql = `SELECT step, pass, part, kind, origin, message, file, line, column ${from}
      ORDER BY step, remarks.id LIMIT ? OFFSET ?`
    return {
      total: this.database.value<number>(`SELECT count(*) ${from}`, ...values) ?? 0,
      rows: this.database.all(sql, ...values, limit, offset),
    }
  }

  remarkCounts(): { step: number; count: number }[] {
    return this.database.all('SELECT step, count(*) AS count FROM remarks GROUP BY step')
  }
}
