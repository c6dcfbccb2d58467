import type { Problem } from '../../shared/timeline'

export const VIEWS = ['Code', 'Diff', 'Use-def', 'Types', 'Metadata', 'Frame'] as const
export const DOCK_TABS = ['Debugger', 'Breakpoints', 'Problems'] as const
type DockTab = (typeof DOCK_TABS)[number]

/** What the panes show, apart from the selection. */
class Panes {
  view = $state<(typeof VIEWS)[number]>('Code')
  dockTab = $state<DockTab>('Debugger')
  dockOpen = $state(true)
  inspectorOpen = $state(true)
  dialog = $state<'pipeline' | 'export' | 'keys' | null>(null)

  /** Whether the Code tab shows the input as written, in place of the selected function. */
  showsFile = $state(false)
  /** The line of the input to bring into view, from 1, and the problem to mark there. */
  filePlace = $state.raw<{ line: number; problem: Problem | null }>({ line: 1, problem: null })
  /** Set until the code view, which may first have to load, has opened its search field. */
  wantsFind = $state(false)

  unifiedDiff = $state(false)
  wholeDiff = $state(false)

  /** Back to what a document shows first. Sizes and preferences stay. */
  restart(): void {
    this.view = 'Code'
    this.dockTab = 'Debugger'
    this.dialog = null
    this.showsFile = false
    this.filePlace = { line: 1, problem: null }
  }

  showDock(tab: DockTab): void {
    this.dockTab = tab
    this.dockOpen = true
  }

  showFile(line: number, problem: Problem | null = null): void {
    this.view = 'Code'
    this.showsFile = true
    this.filePlace = { line, problem }
  }
}

export const panes = new Panes()
