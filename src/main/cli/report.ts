import { byteSize } from '../../shared/display/format'
import { REPORT_SECTIONS, type ReportSummary } from '../../shared/model/report'
import { withReportSource } from '../service/report/files'
import { formatOf, REPORT_MARK, writeReport } from '../service/report/make'
import { printInApp } from './print-pdf'
import { asTask } from './task'
import { tell, writeLines } from './terminal'

interface ReportFlags {
  output: string
  function?: string[]
  steps?: string
  without?: string
  keepHomePaths?: boolean
  dryRun?: boolean
  force?: boolean
}

export async function report(path: string, flags: ReportFlags): Promise<void> {
  const { output, function: functions = [], steps = '', keepHomePaths: keepsHomePaths = false, dryRun, force } = flags
  const without = flags.without?.split(',') ?? []
  const unknown = without.find((name) => !REPORT_SECTIONS.some((section) => section === name))
  if (unknown !== undefined)
    throw new Error(`there is no section '${unknown}'; there are ${REPORT_SECTIONS.join(', ')}`)
  const sections = REPORT_SECTIONS.filter((section) => !without.includes(section))
  const options = { format: formatOf(output), functions, steps, sections, keepsHomePaths }
  const destination = { path: output, input: path, ours: REPORT_MARK, force, isDryRun: dryRun }
  const summary = await withReportSource(path, (source) =>
    asTask((task) => writeReport(source, options, destination, { ...task, printPdf: printInApp })),
  )
  const lines = describe(summary, keepsHomePaths)
  const size = summary.bytes === null ? '' : ` (${byteSize(summary.bytes)})`
  if (dryRun) writeLines([`would write ${output}${size}`, ...lines])
  else tell([`irscope: wrote ${output}${size}`, ...lines, ''].join('\n'))
}

const NAMED_FOLDERS = 10

function describe({ contents, leftOut, notices, homeFolders }: ReportSummary, keepsHomePaths: boolean): string[] {
  const more = homeFolders.length - NAMED_FOLDERS
  const folders = homeFolders.slice(0, NAMED_FOLDERS).join(', ') + (more > 0 ? ` and ${more} more` : '')
  const rows = [
    ['holds', contents.join(', ')],
    ['left out for size', leftOut.join('; ')],
    [keepsHomePaths ? 'home folders kept' : 'home folders written as ~', folders],
    ...notices.map((notice) => ['note', notice]),
  ]
  return rows.flatMap(([title, text]) => (text ? `  ${title}: ${text}` : []))
}
