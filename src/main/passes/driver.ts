import { Analyses } from '../analysis/analyses'
import type { Global } from '../ir/global'
import type { Module } from '../ir/module'
import { ModuleEditor, type StepJournal } from '../ir/module-editor'
import type { Pass } from './pass'

/** One run of one pass on one unit. */
export interface StepResult<Journal> {
  pass: Pass
  /** The pass's place in the list that was run. */
  stage: number
  /** Null for the module. */
  unit: Global | null
  changedFunctions: Global[]
  /** Whether existing types, globals or metadata changed. New declarations and nodes do not count. */
  changedModule: boolean
  /** Why the pass did not run, or null. */
  skipped: string | null
  /** What the pass threw, or null. All its edits were taken back, so the journal's account is void. */
  failure: string | null
  journal: Journal | null
}

export interface RunOptions<Journal> {
  overrideOptnone?: boolean
  /** Makes the journal for one step. */
  openJournal?: () => Journal
}

/**
 * Runs each pass over the whole module before the next. It yields after every step, so its caller can record the step,
 * let other work in, or stop. The module must be decoded and must verify.
 */
export function* runPasses<Journal extends StepJournal>(
  module: Module,
  passes: readonly Pass[],
  { overrideOptnone = false, openJournal }: RunOptions<Journal> = {},
): Generator<StepResult<Journal>> {
  const analyses = new Analyses()
  for (const [stage, pass] of passes.entries()) {
    const units = pass.unit === 'module' ? [null] : (pass.order?.(module) ?? module.definitions())
    for (const unit of units) {
      const skipped = unit && !overrideOptnone && isOptnone(module, unit) ? 'the function is marked optnone' : null
      const journal = openJournal?.() ?? null
      const edit = new ModuleEditor(module, journal)
      const failure = skipped ? null : attempt(pass, unit, edit, analyses)
      const editors = edit.changedFunctions()
      for (const editor of editors) {
        analyses.invalidate(editor.body, editor.changedFlow)
        editor.keepAll()
      }
      const changedFunctions = editors.map((editor) => editor.body.global)
      yield { pass, stage, unit, changedFunctions, changedModule: edit.changedModule, skipped, failure, journal }
    }
  }
}

export function isOptnone(module: Module, global: Global): boolean {
  return global.signature !== null && module.attributes.has(global.signature.functionAttributes, 'optnone')
}

function attempt(pass: Pass, unit: Global | null, edit: ModuleEditor, analyses: Analyses): string | null {
  try {
    if (pass.unit === 'module') pass.run(edit, analyses)
    else if (unit) pass.run(edit.function(unit), analyses)
    return null
  } catch (error) {
    for (const { body } of edit.changedFunctions()) analyses.invalidate(body, true)
    edit.undoAll()
    return error instanceof Error ? error.message : String(error)
  }
}
