import type { FunctionOrder } from '../../shared/api/reading'
import type { DialogName } from '../workbench/dialogs'
import type { DockTabName, ViewName } from '../workbench/tabs'

/** What the panes show, apart from the selection. */
class Panes {
  view = $state<ViewName>('Code')
  dockTab = $state<DockTabName>('Debugger')
  dockOpen = $state(true)
  inspectorOpen = $state(true)
  dialog = $state<DialogName | null>(null)

  /** Set until the code view, which may first have to load, has opened its search field. */
  wantsFind = $state(false)

  functionOrder = $state<FunctionOrder>('file')
  demangles = $state(true)
  wrapsLines = $state(false)

  /** Back to what a document shows first. Sizes and preferences stay. */
  restart(): void {
    this.view = 'Code'
    this.dockTab = 'Debugger'
    this.dialog = null
  }

  showDock(tab: DockTabName): void {
    this.dockTab = tab
    this.dockOpen = true
  }
}

export const panes = new Panes()
