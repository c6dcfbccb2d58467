/** Gathers a report from a recording. */
import { basename } from 'node:path'
import { version } from '../../../../package.json'
import type { ReportOptions } from '../../../shared/api/report'
import { VERDICTS } from '../../../shared/model/check'
import { REPORT_SECTIONS, type ReportSection } from '../../../shared/model/report'
import type { HomePaths } from '../../report/home-paths'
import type { Report, ReportNote, ReportRemark } from '../../report/model'
import type { Document } from '../document'
import type { Work } from '../work'
import type { Allowance } from './allowance'
import { reportFunctions } from './functions'
import { LayoutFinder } from './layouts'
import { noticesOf, sourceOf } from './provenance'
import type { StepChoice } from './step-choice'
import type { Survey } from './survey'
import { verdictsOn } from './verdicts'

export type ReportSource = Pick<Document, 'history' | 'views' | 'notes'> & Partial<Pick<Document, 'load'>>

/** What a format has room for. */
export interface Extent {
  /** In characters of JSON. */
  room: number
  /** Of a module, this many functions are listed. */
  functions: number
  /** Of a module with more functions, this many are shown step by step, and in brief. */
  histories: number
  /** No larger graph is drawn. */
  blocks: number
  /** Of a larger function, a graph shows only the names of the blocks. */
  instructions: number
  hasSvg: boolean
}

export interface ReportRequest extends ReportSource {
  options: ReportOptions
  steps: StepChoice
  extent: Extent
  paths: HomePaths
}

/** What the parts of one report are gathered with. */
export interface Gathering extends ReportRequest {
  wants: (section: ReportSection) => boolean
  noted: ReportNote[]
  layouts: LayoutFinder
}

const MOST_PROBLEMS = 500

export function* collect(
  request: ReportRequest,
  { functions: all, passes, totals }: Survey,
  room: Allowance,
): Work<Report> {
  const { history, options, steps } = request
  const { read } = history
  const wants = (section: ReportSection): boolean => options.sections.includes(section)
  const wholeModule = options.functions.length === 0
  const covers = (name: string): boolean => wholeModule || options.functions.includes(name)

  const notes = (wants('notes') ? request.notes.list() : [])
    .filter(({ at }) => covers(at.function) && steps.has(at.step))
    .map(({ at, label, text, stale }): ReportNote => ({ function: at.function, step: at.step, label, text, stale }))
  const verdicts = wants('verdicts') ? verdictsOn(history, options.functions, steps) : []
  const [refuted, unknown, tested, proved] = VERDICTS.map((kind) => verdicts.filter(({ verdict }) => verdict === kind))
  const problems = read.problems(0, MOST_PROBLEMS)
  const source = { ...sourceOf(history), ...(!wants('command') && { command: null, folder: null }) }
  const notices = noticesOf(history, all, wants('remarks'))

  const head = room.clean({
    generator: `irscope ${version}`,
    name: basename(read.module().name) || 'Unnamed module',
    source,
    choice: {
      wholeModule,
      steps: steps.text(),
      sections: REPORT_SECTIONS.filter(wants),
      keepsHomePaths: options.keepsHomePaths,
    },
    totals,
  })
  const lists = {
    notices: room.share(0.05).take('notices', notices),
    problems: room.share(0.05).take('problems', problems.rows, problems.total),
    passes: room.share(0.05).take('passes', passes),
    verdictCounts: { refuted: refuted.length, unknown: unknown.length, tested: tested.length, proved: proved.length },
    verdicts: room.share(0.1).take('verdicts', [...refuted, ...unknown]),
    notes: room.share(0.2).take('notes', notes),
    remarks: room.share(0.05).take('remarks', wants('remarks') && wholeModule ? moduleRemarks(request) : []),
  }

  const marked = new Set([...notes, ...refuted].map((each) => each.function))
  const finder = new LayoutFinder()
  const functions = yield* reportFunctions({ ...request, wants, noted: notes, layouts: finder }, all, marked, room)
  const layouts = room.take('layouts', finder.found())
  return { format: 'irscope-report', version: 1, ...head, leftOut: room.leftOut, ...lists, functions, layouts }
}

function moduleRemarks({ history: { read }, steps }: ReportRequest): ReportRemark[] {
  return read
    .remarkCounts()
    .filter(({ step }) => steps.has(step) && read.step(step)?.unit === null)
    .flatMap(({ step }) => read.remarks({ part: null, step }, 0, -1).rows)
    .flatMap(({ part, ...remark }) => (part === null ? remark : []))
}
