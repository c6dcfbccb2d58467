import type { Problem } from '../../shared/timeline'
import { compress } from './compression'
import type { Database } from './database'
import { encodeIds, type Ids } from './ids'
import type { StoredRewrite } from './rewrite-log'
import type { ModuleRow, Part, Step } from './rows'
import { FIRST } from './schema'
import type { Versions } from './versions'

/** What a part is after a step. */
export interface NewState {
  text: Buffer
  /** Of a function with a body. */
  code?: { size: number; ids: Ids }
}

export class Writer {
  constructor(
    private readonly database: Database,
    private readonly versions: Versions,
  ) {}

  /** Starts the recording's module and its run, with step 0. */
  addModule(name: string, tool: string): void {
    this.database.run("INSERT INTO modules VALUES (?, ?, 0, NULL, '[]')", FIRST, name)
    this.database.run('INSERT INTO runs VALUES (?, ?, ?, NULL)', FIRST, FIRST, tool)
    const nothing = { stage: null, unit: null, skipped: null, failure: null }
    this.addStep({ ...nothing, id: 0, pass: 'input', changed: false, changedModule: true })
  }

  describeModule({ damaged, firstFunction, notices }: Omit<ModuleRow, 'name'>): void {
    this.database.run(
      'UPDATE modules SET damaged = ?, first_function = ?, notices = ? WHERE id = ?',
      ...[Number(damaged), firstFunction, JSON.stringify(notices), FIRST],
    )
  }

  /** A piece of the input file, which starts at the byte `position`. */
  addSource(position: number, bytes: Buffer): void {
    this.database.run('INSERT INTO sources VALUES (?, ?, ?, ?)', FIRST, position, bytes.length, compress(bytes))
  }

  addProblem({ severity, message, line, column, function: name }: Problem): void {
    this.database.run(
      'INSERT INTO problems VALUES (NULL, ?, ?, ?, ?, ?, ?)',
      FIRST,
      severity,
      message,
      line,
      column,
      name,
    )
  }

  addPart({ section, name, position, defined }: Part): number {
    return this.database.run(
      'INSERT INTO parts VALUES (NULL, ?, ?, ?, ?, ?)',
      FIRST,
      section,
      name,
      position,
      Number(defined),
    )
  }

  planStage(position: number, pass: string, overrideOptnone: boolean, rules: Readonly<Record<string, string>>): void {
    this.database.run('INSERT INTO stages VALUES (?, ?, ?, ?, NULL)', FIRST, position, pass, Number(overrideOptnone))
    for (const [name, summary] of Object.entries(rules)) {
      this.database.run('INSERT OR REPLACE INTO rules VALUES (?, ?, ?)', pass, name, summary)
    }
  }

  finishStage(position: number, lastStep: number): void {
    this.database.run('UPDATE stages SET last_step = ? WHERE run = ? AND position = ?', lastStep, FIRST, position)
  }

  addStep({ id, stage, pass, unit, changed, changedModule, skipped, failure }: Step): void {
    this.database.run(
      'INSERT INTO steps VALUES (?, ?, ?, NULL, ?, ?, NULL, ?, 1, ?, ?, ?)',
      ...[
        id,
        FIRST,
        stage,
        pass,
        unit,
        changed === null ? null : Number(changed),
        Number(changedModule),
        skipped,
        failure,
      ],
    )
  }

  /** Null says that the part is gone. Gives whether this differs from what it was, since only then is it stored. */
  setState(part: number, step: number, state: NewState | null): boolean {
    const old = this.database.get<{ version: number | null; ids: Buffer | null }>(
      'SELECT version, ids FROM states WHERE part = ? ORDER BY step DESC LIMIT 1',
      part,
    )
    const oldVersion = old?.version ?? null
    const version = state && this.versions.put(state.text, oldVersion)
    const ids = state?.code ? encodeIds(state.code.ids) : null
    if (version === oldVersion && (!ids || old?.ids?.equals(ids))) return false
    this.database.run('INSERT INTO states VALUES (?, ?, ?, ?, ?)', part, step, version, state?.code?.size ?? null, ids)
    return true
  }

  addRewrites(step: number, part: number, rewrites: readonly StoredRewrite[]): void {
    if (rewrites.length === 0) return
    const rules = JSON.stringify([...new Set(rewrites.map(([rule]) => rule))])
    const bytes = Buffer.from(JSON.stringify(rewrites))
    this.database.run(
      'INSERT INTO rewrites VALUES (?, ?, ?, ?, ?, ?)',
      step,
      part,
      rewrites.length,
      rules,
      bytes.length,
      compress(bytes),
    )
  }

  /** Keeps the first `stages` stages, which end with `lastStep`. */
  truncate(stages: number, lastStep: number): void {
    const { database } = this
    database.run('DELETE FROM stages WHERE run = ? AND position >= ?', FIRST, stages)
    database.run('DELETE FROM steps WHERE id > ?', lastStep)
    database.run('DELETE FROM parts WHERE id IN (SELECT part FROM states GROUP BY part HAVING min(step) > ?)', lastStep)
    database.run('DELETE FROM states WHERE step > ?', lastStep)
    database.run('DELETE FROM rewrites WHERE step > ?', lastStep)
    this.versions.dropUnused()
  }
}
