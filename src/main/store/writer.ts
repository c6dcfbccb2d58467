import type { Problem } from '../../shared/timeline'
import type { Change } from './changes'
import type { Parameter } from './database'
import { encodeIds, type Ids } from './ids'
import type { StoredRewrite } from './rewrite-log'
import type { ModuleRow, Part, Step } from './rows'
import { FIRST } from './schema'

/** What a part is after a step. */
export interface NewState {
  /** It must not change afterwards. */
  text: Buffer
  /** Of a function with a body. */
  code?: { size: number; ids: Ids }
}

/** It never waits for an answer, so its changes can be applied later. */
export class Writer {
  constructor(
    private readonly send: (change: Change) => void,
    private lastPart = 0,
  ) {}

  /** Starts the recording's module and its run, with step 0. */
  addModule(name: string, tool: string): void {
    this.run("INSERT INTO modules VALUES (?, ?, 0, NULL, '[]')", FIRST, name)
    this.run('INSERT INTO runs VALUES (?, ?, ?, NULL)', FIRST, FIRST, tool)
    this.addStep({ id: 0, pass: 'input', stage: null, unit: null, changedModule: true, skipped: null, failure: null })
  }

  describeModule({ damaged, firstFunction, notices }: Omit<ModuleRow, 'name'>): void {
    const sql = 'UPDATE modules SET damaged = ?, first_function = ?, notices = ? WHERE id = ?'
    this.run(sql, Number(damaged), firstFunction, JSON.stringify(notices), FIRST)
  }

  /** A piece of the input file, which starts at the byte `position`. */
  addSource(position: number, bytes: Buffer): void {
    // A copy, since a view would take the whole file to another thread.
    this.send(['packed', 'INSERT INTO sources VALUES (?, ?, ?, ?)', [FIRST, position], Buffer.from(bytes)])
  }

  addProblem({ severity, message, line, column, function: name }: Problem): void {
    this.run('INSERT INTO problems VALUES (NULL, ?, ?, ?, ?, ?, ?)', FIRST, severity, message, line, column, name)
  }

  /** Gives its id. */
  addPart({ section, name, position, defined }: Part): number {
    const id = ++this.lastPart
    this.run('INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?)', id, FIRST, section, name, position, Number(defined))
    return id
  }

  planStage(position: number, pass: string, overrideOptnone: boolean, rules: Readonly<Record<string, string>>): void {
    this.run('INSERT INTO stages VALUES (?, ?, ?, ?, NULL)', FIRST, position, pass, Number(overrideOptnone))
    for (const [name, summary] of Object.entries(rules)) {
      this.run('INSERT OR REPLACE INTO rules VALUES (?, ?, ?)', pass, name, summary)
    }
  }

  finishStage(position: number, lastStep: number): void {
    this.run('UPDATE stages SET last_step = ? WHERE run = ? AND position = ?', lastStep, FIRST, position)
  }

  /** After its states, which tell whether it changed anything. */
  addStep({ id, stage, pass, unit, changedModule, skipped, failure }: Omit<Step, 'changed'>): void {
    const sql =
      'INSERT INTO steps VALUES (?, ?, ?, NULL, ?, ?, NULL, EXISTS (SELECT 1 FROM states WHERE step = ?), 1, ?, ?, ?)'
    this.run(sql, id, FIRST, stage, pass, unit, id, Number(changedModule), skipped, failure)
  }

  /** Null says that the part is gone. It is stored only if it differs from what the part was. */
  setState(part: number, step: number, state: NewState | null): void {
    const code = state?.code
    this.send(['state', part, step, state?.text ?? null, code?.size ?? null, code ? encodeIds(code.ids) : null])
  }

  addRewrites(step: number, part: number, rewrites: readonly StoredRewrite[]): void {
    if (rewrites.length === 0) return
    const rules = JSON.stringify([...new Set(rewrites.map(([rule]) => rule))])
    const sql = 'INSERT INTO rewrites VALUES (?, ?, ?, ?, ?, ?)'
    this.send(['packed', sql, [step, part, rewrites.length, rules], JSON.stringify(rewrites)])
  }

  /** Keeps the first `stages` stages, which end with `lastStep`. */
  truncate(stages: number, lastStep: number): void {
    this.run('DELETE FROM stages WHERE run = ? AND position >= ?', FIRST, stages)
    this.run('DELETE FROM steps WHERE id > ?', lastStep)
    this.run('DELETE FROM parts WHERE id IN (SELECT part FROM states GROUP BY part HAVING min(step) > ?)', lastStep)
    this.run('DELETE FROM states WHERE step > ?', lastStep)
    this.run('DELETE FROM rewrites WHERE step > ?', lastStep)
    this.send(['drop-unused-versions'])
  }

  private run(sql: string, ...parameters: Parameter[]): void {
    this.send(['run', sql, parameters])
  }
}
