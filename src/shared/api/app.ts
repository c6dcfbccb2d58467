/** The calls that the main process answers. Those that write give the path written, or null if the user cancels. */
import * as v from 'valibot'
import { SAMPLES } from '../samples'
import { count, nothing, position, returns } from './call'
import { recordingAppCalls } from './recording-app'
import { reportAppCalls } from './report'

export const THEMES = ['system', 'light', 'dark'] as const
export type Theme = (typeof THEMES)[number]

const menuItem = v.object({
  id: v.string(),
  label: v.string(),
  key: v.optional(v.string()),
  enabled: v.boolean(),
  checked: v.optional(v.boolean()),
})
const menus = v.array(v.object({ label: v.string(), sections: v.array(v.array(menuItem)) }))
export type Menus = v.InferOutput<typeof menus>

/** What the main process knows, and tells the page whenever it changes. */
export interface AppState {
  theme: Theme
  /** Paths, the newest first. */
  recent: string[]
  changedOnDisk: boolean
}

export const appCalls = {
  ...recordingAppCalls,
  ...reportAppCalls,
  appState: returns<AppState>()(nothing),
  /** A click comes back as the item's place among all the items. */
  setMenus: returns<void>()(menus),
  chooseTheme: returns<void>()(v.picklist(THEMES)),
  /** In steps; 0 goes back to the normal size. */
  zoom: returns<void>()(v.picklist([-1, 0, 1])),
  toggleFullScreen: returns<void>()(nothing),
  newWindow: returns<void>()(nothing),
  closeWindow: returns<void>()(nothing),
  quit: returns<void>()(nothing),

  chooseFile: returns<void>()(nothing),
  openFolder: returns<void>()(nothing),
  /** One of `AppState.recent`, by its place there. */
  openRecent: returns<void>()(count),
  clearRecent: returns<void>()(nothing),
  openSample: returns<void>()(v.picklist(SAMPLES.map(({ file }) => file))),
  /** In this window if it is empty, and else in a new one. */
  openClipboard: returns<void>()(nothing),
  /** Leaves the window with its welcome page. */
  closeFile: returns<void>()(nothing),
  reload: returns<void>()(nothing),

  saveAs: returns<string | null>()(nothing),
  /** `name` is the file name to suggest, with its ending. */
  saveFile: returns<string | null>()(
    v.object({ name: v.string(), content: v.union([v.string(), v.instance(Uint8Array)]) }),
  ),
  copyText: returns<void>()(v.string()),
  /** Opens a second file or recording to compare with, and gives whether the user chose one. */
  chooseOther: returns<boolean>()(nothing),
  /** Asks whether a file of that position's `sourceMap` may be read. */
  allowSource: returns<void>()(v.object({ at: position, file: count })),
}
