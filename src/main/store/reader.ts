import type { FunctionRow, ModuleInfo, Page, Problem } from '../../shared/model/timeline'
import { decompress, LONGEST, mostUnpacked, type Packed } from './compression'
import { knownOrNull, type Database, type Raw } from './database'
import { decodeIds, type Ids } from './ids'
import { decodeAddresses } from './numbers'
import { isRewrite, type StoredRewrite } from './rewrite-log'
import { Section, STORED_FORMS, type ModuleRow, type Part, type PartRow, type Stage, type State } from './rows'
import { FIRST } from './schema'
import { StepReader } from './step-reader'
import { VerdictTable } from './verdicts'
import type { Versions } from './versions'

export interface FunctionState extends State {
  text: Buffer
  /** Null for a tool's dump. */
  ids: Ids | null
  /** One for each instruction, where the tool printed them. */
  addresses: number[] | null
}

export interface PartState extends Pick<Part, 'section' | 'position'> {
  id: number
  version: number
  length: number
}

const PART = 'id, module, section, name, position, defined, known_until AS knownUntil'
const STATE = 'step, version, size, form, changed'
const NEWEST_STATE = 'FROM states WHERE part = ? AND step <= ? ORDER BY step DESC LIMIT 1'

const toPart = (row: Raw<PartRow>): PartRow => ({ ...(row as PartRow), defined: row.defined !== 0 })

function toState({ step, version, size, form, changed }: Raw<State>): State {
  return { step, version, size, form: STORED_FORMS[form as number] ?? 'stale', changed: knownOrNull(changed) }
}

/** The queries for modules, their parts and the states of those. */
export class Reader extends StepReader {
  readonly verdicts: Pick<VerdictTable, 'get' | 'all'>

  constructor(
    database: Database,
    private readonly versions: Versions,
  ) {
    super(database)
    this.verdicts = new VerdictTable(database)
  }

  /** The first one holds the notices and the first function of the whole recording. */
  module(id = FIRST): ModuleRow {
    const row = this.database.get<{ name: string; damaged: number; firstFunction: string | null; notices: string }>(
      'SELECT name, damaged, first_function AS firstFunction, notices FROM modules WHERE id = ?',
      id,
    )
    if (!row) throw this.database.damaged('it holds no module')
    return {
      ...row,
      damaged: row.damaged !== 0,
      notices: this.list(row.notices, (notice) => typeof notice === 'string'),
    }
  }

  modules(): ModuleInfo[] {
    return this.database.all('SELECT id, name FROM modules ORDER BY id')
  }

  /** Whether its texts are a tool's dumps, which have no ids for the built-in passes to go on from. */
  holdsDumps(): boolean {
    const sql = 'SELECT ids IS NULL FROM states WHERE size IS NOT NULL LIMIT 1'
    return !this.isWhole(0) || this.database.value<number>(sql) === 1
  }

  moduleOf(step: number): number {
    const sql = 'SELECT module FROM runs WHERE id = (SELECT run FROM steps WHERE id = ?)'
    return this.database.value<number>(sql, step) ?? FIRST
  }

  source(module = FIRST): Buffer {
    const sql = 'SELECT length, data FROM sources WHERE module = ? ORDER BY position'
    const pieces = this.database.all<Packed>(sql, module)
    const source = this.roomFor(pieces)
    pieces.reduce((at, piece) => at + decompress(this.database, piece).copy(source, at), 0)
    return source
  }

  /** For texts that go end to end. Filling it as they are read takes half the memory of joining them. */
  roomFor(texts: readonly { length: number }[]): Buffer {
    const total = texts.reduce((sum, { length }) => sum + length, 0)
    if (total > Math.min(LONGEST, mostUnpacked(this.database))) {
      throw this.database.damaged('it holds a text of an impossible length')
    }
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
      .all<Omit<Stage, 'overrideOptnone'> & { overrideOptnone: number }>(
        'SELECT pass, override_optnone AS overrideOptnone, last_step AS lastStep FROM stages WHERE run = ? ORDER BY position',
        FIRST,
      )
      .map((row) => ({ ...row, overrideOptnone: row.overrideOptnone !== 0 }))
  }

  ruleSummary(pass: string, rule: string): string {
    return this.database.value<string>('SELECT summary FROM rules WHERE pass = ? AND name = ?', pass, rule) ?? ''
  }

  /**
   * The newest step at or before `step` that changed anything in its module; with `outsideBodies`, anything but a
   * definition.
   */
  lastChangeOfAny(step: number, outsideBodies = false): number {
    const module = this.moduleOf(step)
    const sql = `SELECT step FROM states CROSS JOIN parts ON id = part
      WHERE step <= ? AND module = ? ${outsideBodies ? 'AND size IS NULL' : ''} ORDER BY step DESC LIMIT 1`
    return this.database.value<number>(sql, step, module) ?? (module === FIRST ? 0 : step)
  }

  /** Those of the step's module that exist after it, in the order of the text, each with its version then. */
  parts(step: number, { definitions = true } = {}): PartState[] {
    return this.database.all(
      `SELECT parts.id, section, position, version, coalesce(length, 0) AS length FROM parts
       JOIN states ON part = parts.id AND step = (SELECT max(step) FROM states WHERE part = parts.id AND step <= ?)
       LEFT JOIN versions ON versions.id = version
       WHERE module = ? AND defined <= ? AND version IS NOT NULL ORDER BY section, position`,
      ...[step, this.moduleOf(step), Number(definitions)],
    )
  }

  part(id: number): PartRow {
    const row = this.database.get<Raw<PartRow>>(`SELECT ${PART} FROM parts WHERE id = ?`, id)
    if (!row) throw this.database.damaged(`part ${id} is missing`)
    return toPart(row)
  }

  lastPart(): number {
    return this.database.value<number>('SELECT max(id) FROM parts') ?? 0
  }

  /** Those of all modules, whether or not they exist at any one step. */
  allParts(): PartRow[] {
    return this.database.all<Raw<PartRow>>(`SELECT ${PART} FROM parts ORDER BY id`).map(toPart)
  }

  /** The functions that have a body at some step, in order. */
  definitions(): Pick<PartRow, 'id' | 'module' | 'name'>[] {
    return this.database.all(
      `SELECT id, module, name FROM parts WHERE section = ${Section.Function} AND defined ORDER BY module, position`,
    )
  }

  /** The newest header of a module at or before `step`. */
  header(module: number, step: number): Buffer | null {
    const sql = `SELECT id FROM parts WHERE module = ? AND section = ${Section.Header}`
    const version = this.state(this.database.value<number>(sql, module) ?? 0, step)?.version
    return version ? this.text(version) : null
  }

  text(version: number): Buffer {
    return this.versions.text(version)
  }

  join(...texts: Parameters<Versions['join']>): Generator<number> {
    return this.versions.join(...texts)
  }

  /** The newest step at or before `step` that changed the part. */
  lastChange(part: number, step: number): number | null {
    return this.database.value<number>('SELECT max(step) FROM states WHERE part = ? AND step <= ?', part, step)
  }

  /** The part's newest at or before `step`. */
  state(part: number, step: number): State | null {
    const row = this.database.get<Raw<State>>(`SELECT ${STATE} ${NEWEST_STATE}`, part, step)
    return row ? toState(row) : null
  }

  states(part: number): State[] {
    return this.database.all<Raw<State>>(`SELECT ${STATE} FROM states WHERE part = ? ORDER BY step`, part).map(toState)
  }

  /** Null where the function has no body after `step`. */
  functionState(part: number, step: number): FunctionState | null {
    const row = this.database.get<Raw<State> & { ids: Buffer | null; addresses: Buffer | null }>(
      `SELECT ${STATE}, ids, addresses ${NEWEST_STATE}`,
      ...[part, step],
    )
    if (!row || row.size === null || row.version === null) return null
    const text = this.text(row.version)
    const ids = row.ids && decodeIds(row.ids, text.length)
    if (row.ids && !ids) throw this.database.damaged(`the ids of step ${step} make no sense`)
    return { ...toState(row), text, ids, addresses: row.addresses && decodeAddresses(row.addresses) }
  }

  /** The sizes are those of LLVM IR, so the last is the one from before instruction selection. */
  sizes(part: number): Pick<FunctionRow, 'inputSize' | 'size' | 'changingSteps'> {
    const states = this.states(part)
    const inIr = states.filter(({ form }) => form !== 'machine')
    const last = inIr.at(-1)
    return {
      inputSize: inIr[0]?.size ?? null,
      size: last ? (last.size ?? 0) : null,
      changingSteps: states.filter((state) => state.changed).length,
    }
  }

  /** Every state of every definition, by step and then in the order of the text. Machine IR has no size here. */
  sizeChanges(): { step: number; part: number; size: number | null; changed: boolean | null }[] {
    return this.database
      .all<{ step: number; part: number; size: number | null; changed: number | null }>(
        `SELECT step, part, iif(form = ?, NULL, coalesce(size, 0)) AS size, changed
         FROM states JOIN parts ON id = part WHERE defined ORDER BY step, position`,
        STORED_FORMS.indexOf('machine'),
      )
      .map((row) => ({ ...row, changed: knownOrNull(row.changed) }))
  }

  rewriteCounts(): { step: number; count: number }[] {
    return this.database.all('SELECT step, sum(count) AS count FROM rewrites GROUP BY step')
  }

  rewrites(step: number, part: number): StoredRewrite[] {
    const row = this.database.get<Packed>('SELECT length, data FROM rewrites WHERE step = ? AND part = ?', step, part)
    return row ? this.list(decompress(this.database, row).toString(), isRewrite) : []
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
      .all<{ part: number }>(
        'SELECT DISTINCT part FROM states JOIN steps ON id = step WHERE pass = ? AND states.changed',
        pass,
      )
      .map((row) => row.part)
  }

  private list<Item>(json: string, isItem: (item: unknown) => item is Item): Item[] {
    try {
      const list: unknown = JSON.parse(json)
      if (Array.isArray(list) && list.every(isItem)) return list
    } catch {
      // Told below.
    }
    throw this.database.damaged('it holds a list that cannot be read')
  }
}
