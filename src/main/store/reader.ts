import type { FunctionRow, Page, Problem } from '../../shared/timeline'
import { decompress, LONGEST, type Packed } from './compression'
import type { Database } from './database'
import { decodeIds, type Ids } from './ids'
import type { StoredRewrite } from './rewrite-log'
import { OUTSIDE_FUNCTIONS, Section, type ModuleRow, type Part, type Stage, type Step } from './rows'
import { FIRST } from './schema'
import type { Versions } from './versions'

/** SQLite has numbers for booleans. */
type Raw<Row> = { [Key in keyof Row]: boolean extends Row[Key] ? number | Exclude<Row[Key], boolean> : Row[Key] }

export interface FunctionState {
  text: Buffer
  ids: Ids
}

export interface PartState extends Pick<Part, 'section' | 'position'> {
  id: number
  version: number
  length: number
}

/** A step, as one function took part in it. */
export interface FunctionStep extends Step {
  /** The function's size, if the step changed it. */
  size: number | null
  rewriteCount: number
}

const STEP = 's.id, s.pass, s.stage, s.unit, s.changed, s.changed_module AS changedModule, s.skipped, s.failure'

function toStep<Row extends Raw<Step>>(row: Row): Omit<Row, keyof Step> & Step {
  return { ...row, changed: row.changed === null ? null : row.changed !== 0, changedModule: row.changedModule !== 0 }
}

export class Reader {
  constructor(
    private readonly database: Database,
    private readonly versions: Versions,
  ) {}

  module(): ModuleRow {
    const row = this.database.get<{ name: string; damaged: number; firstFunction: string | null; notices: string }>(
      'SELECT name, damaged, first_function AS firstFunction, notices FROM modules WHERE id = ?',
      FIRST,
    )
    if (!row) throw this.database.damaged('it holds no module')
    return { ...row, damaged: row.damaged !== 0, notices: this.list<string>(row.notices).map(String) }
  }

  /** What made the steps, with its version. */
  tool(): string {
    return this.database.value<string>('SELECT tool FROM runs WHERE id = ?', FIRST) ?? 'unknown'
  }

  source(): Buffer {
    const pieces = this.database.all<Packed>(
      'SELECT length, data FROM sources WHERE module = ? ORDER BY position',
      FIRST,
    )
    const source = this.roomFor(pieces)
    pieces.reduce((at, piece) => at + decompress(this.database, piece).copy(source, at), 0)
    return source
  }

  /** For texts that go end to end. Filling it as they are read takes half the memory of joining them. */
  roomFor(texts: readonly { length: number }[]): Buffer {
    const total = texts.reduce((sum, { length }) => sum + length, 0)
    if (!(total >= 0 && total <= LONGEST)) throw this.database.damaged('it holds a text of an impossible length')
    return Buffer.alloc(total)
  }

  problems(offset: number, limit: number): Page<Problem> {
    const rows = this.database.all<Problem>(
      'SELECT severity, message, line, column, function FROM problems WHERE module = ? ORDER BY id LIMIT ? OFFSET ?',
      ...[FIRST, limit, offset],
    )
    return { total: this.database.value<number>('SELECT count(*) FROM problems WHERE module = ?', FIRST) ?? 0, rows }
  }

  errorCount(): number {
    return (
      this.database.value<number>("SELECT count(*) FROM problems WHERE module = ? AND severity = 'error'", FIRST) ?? 0
    )
  }

  functionsWithProblems(): Set<string | null> {
    const rows = this.database.all<Pick<Problem, 'function'>>(
      'SELECT DISTINCT function FROM problems WHERE module = ?',
      FIRST,
    )
    return new Set(rows.map((row) => row.function))
  }

  stages(): Stage[] {
    return this.database
      .all<Raw<Stage>>(
        'SELECT pass, override_optnone AS overrideOptnone, last_step AS lastStep FROM stages WHERE run = ? ORDER BY position',
        FIRST,
      )
      .map((row) => ({ ...row, overrideOptnone: row.overrideOptnone !== 0 }))
  }

  ruleSummary(pass: string, rule: string): string {
    return this.database.value<string>('SELECT summary FROM rules WHERE pass = ? AND name = ?', pass, rule) ?? ''
  }

  lastStep(): number {
    return this.database.value<number>('SELECT max(id) FROM steps') ?? 0
  }

  step(id: number): Step | null {
    const row = this.database.get<Raw<Step>>(`SELECT ${STEP} FROM steps s WHERE id = ?`, id)
    return row ? toStep(row) : null
  }

  /** Those after step 0. */
  steps(): Step[] {
    return this.database.all<Raw<Step>>(`SELECT ${STEP} FROM steps s WHERE id > 0 ORDER BY id`).map(toStep)
  }

  /** Step 0, and each step that ran on the function or the module, or that changed the function. */
  stepsOf(part: number): FunctionStep[] {
    const rows = this.database.all<Raw<FunctionStep>>(
      `SELECT ${STEP}, (SELECT coalesce(size, 0) FROM states WHERE part = ? AND step = s.id) AS size,
         (SELECT total(count) FROM rewrites WHERE step = s.id AND part IN (?, ${OUTSIDE_FUNCTIONS})) AS rewriteCount
       FROM steps s WHERE id IN (
         SELECT id FROM steps WHERE unit = ? UNION SELECT id FROM steps WHERE unit IS NULL
         UNION SELECT step FROM states WHERE part = ?
       ) ORDER BY id`,
      ...[part, part, part, part],
    )
    return rows.map(toStep)
  }

  /** The newest step at or before `step` that changed existing types, globals or metadata. */
  lastModuleChange(step: number): number {
    return this.database.value<number>('SELECT max(id) FROM steps WHERE changed_module AND id <= ?', step) ?? 0
  }

  nextModuleChange(step: number): number | null {
    return this.database.value<number>('SELECT min(id) FROM steps WHERE changed_module AND id > ?', step)
  }

  /** The newest step at or before `step` that changed anything; with `outsideBodies`, anything but a definition. */
  lastChangeOfAny(step: number, outsideBodies = false): number {
    const sql = `SELECT step FROM states WHERE step <= ? ${outsideBodies ? 'AND ids IS NULL' : ''} ORDER BY step DESC LIMIT 1`
    return this.database.value<number>(sql, step) ?? 0
  }

  /** Those that exist after `step`, in the order of the text, each with its version then. */
  parts(step: number, { definitions = true } = {}): PartState[] {
    return this.database.all(
      `SELECT parts.id, section, position, version, coalesce(length, 0) AS length FROM parts
       JOIN states ON part = parts.id AND step = (SELECT max(step) FROM states WHERE part = parts.id AND step <= ?)
       LEFT JOIN versions ON versions.id = version
       WHERE module = ? AND defined <= ? AND version IS NOT NULL ORDER BY section, position`,
      ...[step, FIRST, Number(definitions)],
    )
  }

  /** The part of each function that has a body, by name, in order. */
  definitions(): Map<string, number> {
    const rows = this.database.all<{ name: string; id: number }>(
      `SELECT name, id FROM parts WHERE module = ? AND section = ${Section.Function} AND defined ORDER BY position`,
      FIRST,
    )
    return new Map(rows.map(({ name, id }) => [name, id]))
  }

  text(version: number): Buffer {
    return this.versions.text(version)
  }

  /** The newest step at or before `step` that changed the part. */
  lastChange(part: number, step: number): number | null {
    return this.database.value<number>('SELECT max(step) FROM states WHERE part = ? AND step <= ?', part, step)
  }

  /** Null where the function has no body after `step`. */
  functionState(part: number, step: number): FunctionState | null {
    const row = this.database.get<{ version: number | null; ids: Buffer | null }>(
      'SELECT version, ids FROM states WHERE part = ? AND step <= ? ORDER BY step DESC LIMIT 1',
      ...[part, step],
    )
    if (!row?.ids || row.version === null) return null
    const text = this.text(row.version)
    const ids = decodeIds(row.ids, text.length)
    if (!ids) throw this.database.damaged(`the ids of step ${step} make no sense`)
    return { text, ids }
  }

  sizes(part: number): Pick<FunctionRow, 'inputSize' | 'size' | 'changingSteps'> {
    const rows = this.database.all<{ step: number; size: number | null }>(
      'SELECT step, size FROM states WHERE part = ? ORDER BY step',
      part,
    )
    const hasInput = rows[0]?.step === 0
    return {
      inputSize: hasInput ? rows[0].size : null,
      size: rows.at(-1)?.size ?? null,
      changingSteps: rows.length - Number(hasInput),
    }
  }

  /** The functions that a step changed. */
  changedFunctions(step: number): { part: number; name: string; size: number }[] {
    return this.database.all(
      'SELECT part, name, coalesce(size, 0) AS size FROM states JOIN parts ON id = part WHERE step = ? AND defined ORDER BY position',
      step,
    )
  }

  rewrites(step: number, part: number): StoredRewrite[] {
    const row = this.database.get<Packed>('SELECT length, data FROM rewrites WHERE step = ? AND part = ?', step, part)
    return row ? this.list(decompress(this.database, row).toString()) : []
  }

  /** Those outside any function, and then those of each function. */
  allRewrites(step: number): StoredRewrite[] {
    const rows = this.database.all<{ part: number }>('SELECT part FROM rewrites WHERE step = ? ORDER BY part', step)
    return rows.flatMap(({ part }) => this.rewrites(step, part))
  }

  /** How many rewrites each stage made in the parts given. */
  rewritesByStage(parts: readonly number[]): { stage: number; rewrites: number }[] {
    return this.database.all(
      `SELECT stage, sum(count) AS rewrites FROM rewrites JOIN steps ON id = step
       WHERE part IN (SELECT value FROM json_each(?)) GROUP BY stage`,
      JSON.stringify(parts),
    )
  }

  /** The parts in which a rule was applied. */
  partsWithRule(rule: string): number[] {
    return this.database
      .all<{ part: number }>('SELECT DISTINCT part FROM rewrites WHERE instr(rules, ?)', JSON.stringify(rule))
      .map((row) => row.part)
  }

  partsChangedBy(pass: string): number[] {
    return this.database
      .all<{ part: number }>('SELECT DISTINCT part FROM states JOIN steps ON id = step WHERE pass = ?', pass)
      .map((row) => row.part)
  }

  private list<Item>(json: string): Item[] {
    try {
      const list: unknown = JSON.parse(json)
      if (Array.isArray(list)) return list
    } catch {
      // Told below.
    }
    throw this.database.damaged('it holds a list that cannot be read')
  }
}
