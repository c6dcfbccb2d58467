/** What can be chosen for a report, and what the user is told of it before it is written. */

export const REPORT_FORMATS = {
  html: { title: 'HTML', endings: ['html', 'htm'] },
  markdown: { title: 'Markdown', endings: ['md', 'markdown'] },
  json: { title: 'JSON', endings: ['json'] },
  pdf: { title: 'PDF', endings: ['pdf'] },
}
export type ReportFormat = keyof typeof REPORT_FORMATS

export const REPORT_SECTIONS = [
  'timeline',
  'diffs',
  'rewrites',
  'graphs',
  'layouts',
  'remarks',
  'notes',
  'verdicts',
  'command',
] as const
export type ReportSection = (typeof REPORT_SECTIONS)[number]

export interface ReportSummary {
  /** Such as `12 steps`. */
  contents: string[]
  /** What was asked for and has no room, in the same words. */
  leftOut: string[]
  notices: string[]
  /** Those that were met, whether they are removed or kept. */
  homeFolders: string[]
  /** Null for a PDF that is not yet printed. */
  bytes: number | null
}

export interface ReportPreview extends ReportSummary {
  /** For HTML and PDF, a page without script; otherwise the file's text. */
  text: string
  /** Whether `text` is only the start. */
  isCut: boolean
}

/** How the command line has the app print: the switch names a private folder, which holds these two files. */
export const PRINT_JOB = { switch: 'print-report', page: 'report.html', pdf: 'report.pdf' }
