import type { Analyses } from '../analysis/analyses'
import type { Body } from '../ir/body'
import type { Editor } from '../ir/editor'
import type { Global } from '../ir/global'
import type { Module } from '../ir/module'
import type { ModuleEditor } from '../ir/module-editor'
import type { Value } from '../ir/value'

interface Description {
  name: string
  summary: string
  /** Every rule that its rewrites name, with what the rule does in general. */
  rules: Readonly<Record<string, string>>
}

/** Runs once on each function, and edits only that function. It may declare globals and make metadata nodes. */
export interface FunctionPass extends Description {
  unit: 'function'
  run(edit: Editor, analyses: Analyses): void
  /** The definitions in the order to visit them, where that is not the module's. */
  order?(module: Module): Global[]
  /** For an instruction of the kind that the pass works on: each rule that comes close, and what stops it. */
  whyNot?(body: Body, inst: Value, analyses: Analyses): { rule: string; reason: string }[]
}

export interface ModulePass extends Description {
  unit: 'module'
  run(edit: ModuleEditor, analyses: Analyses): void
}

export type Pass = FunctionPass | ModulePass
