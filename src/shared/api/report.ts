/** The calls for reports, and for saving a function. */
import * as v from 'valibot'
import { REPORT_FORMATS, REPORT_SECTIONS, type ReportFormat, type ReportPreview } from '../model/report'
import { count, returns } from './call'

const reportOptions = v.object({
  format: v.picklist(Object.keys(REPORT_FORMATS) as ReportFormat[]),
  /** With none, it covers the module. */
  functions: v.array(v.string()),
  /** Such as `0, 7-12, last`; empty for all. */
  steps: v.string(),
  sections: v.array(v.picklist(REPORT_SECTIONS)),
  keepsHomePaths: v.boolean(),
})
export type ReportOptions = v.InferOutput<typeof reportOptions>

export const reportCalls = {
  /** Makes the report and writes nothing. A later call, also one with null, stops it, and then it gives null. */
  previewReport: returns<ReportPreview | null>()(v.nullable(reportOptions)),
  /** The function after a step: with what it needs to be a module, if the recording holds that. */
  functionFile: returns<Uint8Array<ArrayBuffer>>()(v.object({ function: v.string(), step: count })),
}

export const reportAppCalls = {
  exportReport: returns<string | null>()(reportOptions),
}
