/** The calls that the main process answers. Those that write give the path written, or null if the user cancels. */
import * as v from 'valibot'
import { count, nothing, position, returns } from './call'
import { recordingAppCalls } from './recording-app'

/** With no functions named, the report covers the module. */
const reportOptions = v.object({ functions: v.array(v.string()) })
export type ReportOptions = v.InferOutput<typeof reportOptions>

export const appCalls = {
  ...recordingAppCalls,
  chooseFile: returns<void>()(nothing),
  saveAs: returns<string | null>()(nothing),
  exportReport: returns<string | null>()(reportOptions),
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
