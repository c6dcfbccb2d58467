/** Makes a report in one format, within that format's limit, and writes it. */
import { homedir } from 'node:os'
import { extname } from 'node:path'
import type { ReportOptions } from '../../../shared/api/report'
import { byteSize } from '../../../shared/display/format'
import { REPORT_FORMATS, type ReportFormat, type ReportSummary } from '../../../shared/model/report'
import { HomePaths } from '../../report/home-paths'
import { htmlReport } from '../../report/html/page'
import { markdownReport } from '../../report/markdown'
import type { Report } from '../../report/model'
import { contentsOf, leftOutOf } from '../../report/wording'
import { checkDestination, type Destination } from '../destination'
import { writeText } from '../output'
import { drive, type Task, type Work } from '../work'
import { Allowance } from './allowance'
import { collect, type Extent, type ReportSource } from './collect'
import { StepChoice } from './step-choice'
import { survey } from './survey'

const LARGEST_FILE = 19_900_000
/** GitHub counts characters, which are never more than the bytes. */
const LARGEST_ISSUE = 65_536

const ON_SCREEN: Extent = { room: 14e6, functions: 1000, histories: 25, blocks: 1000, instructions: 400, hasSvg: true }

const FORMATS: Record<ReportFormat, Extent & { limit: number; render: (report: Report) => string }> = {
  html: { ...ON_SCREEN, limit: LARGEST_FILE, render: (report) => htmlReport(report, 'browser') },
  json: { ...ON_SCREEN, limit: LARGEST_FILE, render: (report) => `${JSON.stringify(report)}\n` },
  pdf: {
    room: 2e6,
    functions: 100,
    histories: 5,
    blocks: 100,
    instructions: 80,
    hasSvg: true,
    limit: 4e6,
    render: (report) => htmlReport(report, 'print'),
  },
  markdown: {
    room: 300_000,
    functions: 50,
    histories: 5,
    blocks: 40,
    instructions: 0,
    hasSvg: false,
    limit: LARGEST_ISSUE,
    render: markdownReport,
  },
}

/** Near the start of a report in any format. A PDF may have its title in UTF-16, as hexadecimal. */
export const REPORT_MARK = /irscope[ -]report(?:[:"<]| -->)|<FEFF0069007200730063006F00700065/

export interface MadeReport {
  report: Report
  /** For a PDF, the page to print. */
  text: string
  summary: ReportSummary
}

/** Turns a page without script into a PDF. */
export type PdfPrinter = (html: string) => Promise<Uint8Array>

export function formatOf(path: string): ReportFormat {
  const ending = extname(path).slice(1).toLowerCase()
  const format = Object.entries(REPORT_FORMATS).find(([, { endings }]) => endings.includes(ending))
  if (!format) throw new Error(`cannot write ${path}: the name of a report ends in .html, .md, .json or .pdf`)
  return format[0] as ReportFormat
}

export function* makeReport(source: ReportSource, options: ReportOptions): Work<MadeReport> {
  const { history, views, notes } = source
  const extent = FORMATS[options.format]
  if (source.load) yield* source.load()
  const steps = new StepChoice(history, options.steps)
  const surveyed = yield* survey(history, options.functions, steps)
  // What text costs in a format depends on how much of it is escaped, so the room is found by trying.
  for (let size = extent.room; ;) {
    const paths = new HomePaths(homedir(), options.keepsHomePaths)
    const room = Allowance.of(size, paths)
    const report = yield* collect({ history, views, notes, options, steps, extent, paths }, surveyed, room)
    const text = extent.render(report)
    const bytes = Buffer.byteLength(text)
    if (bytes <= extent.limit) {
      const summary = {
        contents: contentsOf(report),
        leftOut: leftOutOf(report),
        notices: report.notices,
        homeFolders: [...paths.found],
      }
      return { report, text, summary: { ...summary, bytes: options.format === 'pdf' ? null : bytes } }
    }
    size = Math.min(0.9 * size, (1.1 * room.spent * extent.limit) / bytes)
  }
}

/** With `isDryRun`, it only tells what would go in. */
export async function writeReport(
  source: ReportSource,
  options: ReportOptions,
  destination: Omit<Destination, 'kind'> & { isDryRun?: boolean },
  { signal, onProgress, printPdf }: Pick<Task, 'signal' | 'onProgress'> & { printPdf: PdfPrinter },
): Promise<ReportSummary> {
  const { path, isDryRun } = destination
  if (extname(path) !== '' && formatOf(path) !== options.format) {
    throw new Error(
      `cannot write ${path}: the report is ${REPORT_FORMATS[options.format].title}, and the name says otherwise`,
    )
  }
  checkDestination({ ...destination, kind: 'text' })
  const { text, summary } = await drive(makeReport(source, options), { signal, onProgress })
  if (isDryRun) return summary
  let content = Buffer.from(text)
  if (options.format === 'pdf') {
    onProgress({ label: 'Printing the report', done: 0, total: 0 })
    content = Buffer.from(await unlessAborted(() => printPdf(text), signal))
    if (content.length > LARGEST_FILE) {
      throw new Error(`the PDF would take ${byteSize(content.length)}; choose fewer functions or steps`)
    }
  }
  writeText(destination, content)
  return { ...summary, bytes: content.length }
}

function unlessAborted<Result>(work: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason))
    work().then(resolve, reject)
  })
}
