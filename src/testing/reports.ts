import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Session } from '../main/service/session'
import type { ReportOptions } from '../shared/api'
import { REPORT_FORMATS, REPORT_SECTIONS } from '../shared/model/report'
import { scratchFolder } from './session'

export const reportOptions = (changes: Partial<ReportOptions> = {}): ReportOptions => ({
  format: 'html',
  functions: [],
  steps: '',
  sections: [...REPORT_SECTIONS],
  keepsHomePaths: false,
  ...changes,
})

/** The text of the file that the session writes; for a PDF, of the page that it would print. */
export async function reportOn(session: Session, changes: Partial<ReportOptions> = {}): Promise<string> {
  const options = reportOptions(changes)
  const path = join(scratchFolder(), `report.${REPORT_FORMATS[options.format].endings[0]}`)
  await session.exportReport(path, options, async (html) => Buffer.from(html))
  return readFileSync(path, 'utf8')
}
