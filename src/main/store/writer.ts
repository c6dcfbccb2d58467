import { SCOPES, type Problem, type Remark } from '../../shared/model/timeline'
import type { Change } from './changes'
import type { Parameter } from './database'
import { encodeIds, type Ids } from './ids'
import { encodeAddresses } from './numbers'
import type { StoredRewrite } from './rewrite-log'
import { STORED_FORMS, type ModuleRow, type Part, type Run, type State, type Step } from './rows'
import { FIRST } from './schema'

/** What a part is after a step. */
export interface NewState {
  text: Buffer
  /** Of a function with a body. */
  code?: { size: number; ids: Ids }
}

/** What a tool's dump shows of a part. */
export interface DumpedState extends Omit<State, 'version'> {
  /** Null says that the part is gone; without one, it keeps its text. */
  text?: Buffer | null
  /** One for each instruction, from `-print-inst-addrs`. */
  addresses?: readonly number[] | null
}

type BuiltInStep = Pick<Step, 'id' | 'stage' | 'pass' | 'unit' | 'changedModule' | 'skipped' | 'failure'>
export type ToolStep = Omit<Step, 'stage' | 'changedModule' | 'skipped' | 'failure'>

const flag = (value: boolean | null): number | null => (value === null ? null : Number(value))

/** It never waits for an answer, so its changes can be applied later. It holds on to no text. */
export class Writer {
  constructor(
    private readonly send: (change: Change) => void,
    private lastPart = 0,
  ) {}

  /** Starts a recording of the built-in passes: its module, its run and step 0. */
  start(name: string, tool: string): void {
    this.setModule(FIRST, { name, damaged: false, firstFunction: null, notices: [] })
    this.addRun({ id: FIRST, module: FIRST, tool, command: null })
    this.addStep({ id: 0, pass: 'input', stage: null, unit: null, changedModule: true, skipped: null, failure: null })
  }

  setModule(id: number, { name, damaged, firstFunction, notices }: ModuleRow): void {
    const sql = 'INSERT OR REPLACE INTO modules VALUES (?, ?, ?, ?, ?)'
    this.run(sql, id, name, Number(damaged), firstFunction, JSON.stringify(notices))
  }

  addRun({ id, module, tool, command }: Run): void {
    this.run('INSERT INTO runs VALUES (?, ?, ?, ?)', id, module, tool, command)
  }

  setCommand(run: number, command: string): void {
    this.run('UPDATE runs SET command = ? WHERE id = ?', command, run)
  }

  /** A piece of the input file, which starts at the byte `position`. */
  addSource(position: number, bytes: Buffer, module = FIRST): void {
    this.send(['packed', 'INSERT INTO sources VALUES (?, ?, ?, ?)', [module, position], bytes])
  }

  addProblem({ severity, message, line, column, function: name }: Problem): void {
    this.run('INSERT INTO problems VALUES (NULL, ?, ?, ?, ?, ?, ?)', FIRST, severity, message, line, column, name)
  }

  /** Gives its id. */
  addPart({ section, name, position, defined }: Part, module = FIRST, knownUntil: number | null = null): number {
    const id = ++this.lastPart
    const sql = 'INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?, ?)'
    this.run(sql, id, module, section, name, position, Number(defined), knownUntil)
    return id
  }

  setKnownUntil(part: number, step: number | null): void {
    this.run('UPDATE parts SET known_until = ? WHERE id = ?', step, part)
  }

  movePart(part: number, position: number): void {
    this.run('UPDATE parts SET position = ? WHERE id = ?', position, part)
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
  addStep({ id, stage, pass, unit, changedModule, skipped, failure }: BuiltInStep): void {
    const changed = 'EXISTS (SELECT 1 FROM states WHERE step = ?)'
    const sql = `INSERT INTO steps VALUES (?, ?, ?, NULL, ?, ?, ?, NULL, ${changed}, 1, ?, ?, ?)`
    const scope = SCOPES.indexOf(unit === null ? 'module' : 'function')
    this.run(sql, id, FIRST, stage, pass, scope, unit, id, Number(changedModule), skipped, failure)
  }

  /** `members` are its functions, if it has several. Any whole step of a tool may have changed the module. */
  addToolStep({ id, run, number, pass, scope, unit, label, changed, whole }: ToolStep, members: number[]): void {
    const sql = 'INSERT INTO steps VALUES (?, ?, NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)'
    this.run(
      sql,
      id,
      run,
      number,
      pass,
      SCOPES.indexOf(scope),
      unit,
      label,
      flag(changed),
      Number(whole),
      Number(whole),
    )
    for (const part of members) this.run('INSERT OR IGNORE INTO members VALUES (?, ?)', part, id)
  }

  /** Adds to what is known of a step. A change, once seen, stays. */
  reviseStep(id: number, changed: boolean | null, whole: boolean): void {
    const sql = `UPDATE steps SET changed = iif(changed, 1, coalesce(?, changed)), whole = max(whole, ?),
      changed_module = max(whole, ?) WHERE id = ?`
    this.run(sql, flag(changed), Number(whole), Number(whole), id)
  }

  /** Each change that was credited to a step becomes unknown. */
  doubtChanges(): void {
    this.run('UPDATE steps SET changed = NULL WHERE changed')
    this.run('UPDATE states SET changed = NULL WHERE changed')
  }

  failStep(id: number, message: string): void {
    this.run('UPDATE steps SET failure = ? WHERE id = ?', message, id)
  }

  addRemark(step: number, part: number | null, remark: Omit<Remark, 'step' | 'pass' | 'function'>): void {
    const { kind, origin, message, file, line, column } = remark
    const sql = 'INSERT INTO remarks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)'
    this.run(sql, step, part, kind, origin, message, file, line, column)
  }

  /** It takes the place of any state that the part has at that step, but keeps that one's change. */
  setDumped(part: number, { step, text, size, form, changed, addresses }: DumpedState): void {
    const columns = [size, STORED_FORMS.indexOf(form), flag(changed), addresses ? encodeAddresses(addresses) : null]
    this.send(['dumped', part, step, text, columns])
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
    this.run('DELETE FROM verdicts WHERE step > ?', lastStep)
    this.send(['drop-unused-versions'])
  }

  private run(sql: string, ...parameters: Parameter[]): void {
    this.send(['run', sql, parameters])
  }
}
