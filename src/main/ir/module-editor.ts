import { Editor } from './editor'
import type { Global } from './global'
import type { Journal, RewriteNote } from './journal'
import type { Module } from './module'

/** Hears the edits of one step. */
export interface StepJournal {
  /** Asked at most once for each function. */
  of(global: Global): Journal
  /** A rewrite outside any function: of a type, a global or a metadata node. Called before its edits. */
  note(note: RewriteNote): void
}

/** The edits of one step: an `Editor` for each function that it touches, and its changes to the rest of the module. */
export class ModuleEditor {
  /** Whether existing types, globals or metadata changed. Then any part of the module may print differently. */
  changedModule = false
  private readonly editors = new Map<Global, Editor>()
  private readonly undos: (() => void)[] = []

  constructor(
    readonly module: Module,
    private readonly journal: StepJournal | null = null,
  ) {}

  function(global: Global): Editor {
    let editor = this.editors.get(global)
    if (!editor) this.editors.set(global, (editor = new Editor(global.body, this.journal?.of(global))))
    return editor
  }

  /** Starts a rewrite outside any function. */
  rewrite(note: RewriteNote): void {
    this.journal?.note(note)
  }

  /** Changes properties of a global, a named struct or another part of the module. */
  assign<Part extends object>(part: Part, changes: Partial<Part>): void {
    const old = Object.fromEntries(Object.keys(changes).map((key) => [key, part[key as keyof Part]]))
    Object.assign(part, changes)
    this.changed(() => Object.assign(part, old))
  }

  /** Notes a change outside any function, with the way to take it back. */
  changed(undo: () => void): void {
    this.changedModule = true
    this.module.useListOrders = []
    this.undos.push(undo)
  }

  changedFunctions(): Editor[] {
    return [...this.editors.values()].filter((editor) => editor.changed)
  }

  undoAll(): void {
    for (const editor of this.editors.values()) editor.undoAll()
    for (let undo; (undo = this.undos.pop());) undo()
    this.changedModule = false
  }
}
