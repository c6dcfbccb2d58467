import type { Problem } from '../../shared/timeline'
import type { DialogName } from '../workbench/dialogs'
import type { DockTabName, ViewName } from '../workbench/tabs'

/** What the panes show, apart from the selection. */
class Panes {
  view = $state<ViewName>('Code')
  dockTab = $state<DockTabName>('Debugger')
  dockOpen = $state(true)
  inspectorOpen = $state(true)
  dialog = $state<DialogName | null>(null)

  /** Whether the Code tab shows the input as written, in place of the selected function. */
  showsFile = $state(false)
  /** The line of the input to bring into view, from 1, and the problem to mark there. */
  filePlace = $state.raw<{ line: number; problem: Problem | null }>({ line: 1, problem: null })
  /** Set until the code view, which may first have to load, has opened its search field. */
  wantsFind = $state(false)

  demangles = $state(true)

  /** Back to what a document shows first. Sizes and preferences stay. */
  restart(): void {
    this.view = 'Code'
    this.dockTab = 'Debugger'
    this.dialog = null
    this.showsFile = false
    this.filePlace = { line: 1, problem: null }
  }

  showDock(tab: DockTabName): void {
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
