/** Gathers a report from a recording. */
import { basename } from 'node:path'
import { version } from '../../../../package.json'
import type { ReportOptions } from '../../../shared/api/report'
import { VERDICTS } from '../../../shared/check'
import { REPORT_SECTIONS, type ReportSection } from '../../../shared/report'
import type { HomePaths } from '../../report/home-paths'
import type { Report, ReportFunction, ReportNote, ReportRemark } from '../../report/model'
import { demangle } from '../demangle'
import type { Document } from '../document'
import type { Work } from '../work'
import type { Allowance } from './allowance'
import { historyOf } from './history'
import { LayoutFinder } from './layouts'
import { noticesOf, sourceOf } from './provenance'
import type { StepChoice } from './step-choice'
import { type Survey, type SurveyedFunction } from './survey'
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

export interface Request extends ReportSource {
  options: ReportOptions
  steps: StepChoice
  extent: Extent
  paths: HomePaths
}

/** What the parts of one report are gathered with. */
export interface Gathering extends Request {
  wants: (section: ReportSection) => boolean
  /** Whether it sums up a large module. */
  isBrief: boolean
  noted: ReportNote[]
  layouts: LayoutFinder
}

/** In instructions. A summary could show only a sliver of a larger function, so it prefers the others. */
const LARGEST_IN_BRIEF = 500
const MOST_PROBLEMS = 500
const LEAST_FOR_FUNCTION = 10_000

export function* collect(request: Request, { functions: all, passes, totals }: Survey, room: Allowance): Work<Report> {
  const { history, options, steps, extent } = request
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

  const markedNames = new Set([...notes, ...refuted].map((each) => each.function))
  for (const { name, hasFailure } of all) if (hasFailure) markedNames.add(name)
  const ordered = wholeModule ? all.toSorted((a, b) => +markedNames.has(b.name) - +markedNames.has(a.name)) : all
  const rows = ordered.slice(0, wholeModule ? extent.functions : undefined).map(listed)
  const functions = room.share(wholeModule ? 0.06 : 0.3).take('functions', rows, all.length)

  const candidates = ordered.slice(0, functions.length).map((row, index) => ({ ...row, index }))
  // Of a module, a function that the chosen steps left alone is only listed, unless they left all alone.
  const takesAll = steps.has(0) || all.every(({ events }) => events === 0)
  const wanted = candidates.filter(
    ({ name, events, complete }) => !wholeModule || markedNames.has(name) || (complete && (takesAll || events > 0)),
  )
  const isBrief = wholeModule && wanted.length > extent.histories
  const isHuge = ({ name, inputSize, size }: SurveyedFunction): boolean =>
    !markedNames.has(name) && Math.max(inputSize ?? 0, size ?? 0) > LARGEST_IN_BRIEF
  const shown = isBrief ? wanted.toSorted((a, b) => +isHuge(a) - +isHuge(b)).slice(0, extent.histories) : wanted
  const gathering: Gathering = { ...request, wants, isBrief, noted: notes, layouts: new LayoutFinder() }
  const details = room.share(wants('layouts') ? 0.93 : 1)
  for (const [done, { name, index }] of shown.entries()) {
    if (details.left < LEAST_FOR_FUNCTION / 2) break
    const work = historyOf(gathering, name, details.turn(shown.length - done, LEAST_FOR_FUNCTION))
    let next
    while (!(next = work.next()).done) {
      yield { label: 'Making the report', done: done + next.value, total: shown.length }
    }
    functions[index].history = next.value
  }
  room.omit('histories', wanted.length - functions.filter(({ history }) => history).length)
  const layouts = room.take('layouts', gathering.layouts.found())
  return { format: 'irscope-report', version: 1, ...head, leftOut: room.leftOut, ...lists, functions, layouts }
}

function listed({ name, inputSize, size, complete, changingSteps: known }: SurveyedFunction): ReportFunction {
  const demangled = demangle(name)
  const changingSteps = complete ? known : null
  return { name, demangled: demangled === name ? null : demangled, inputSize, size, changingSteps, history: null }
}

function moduleRemarks({ history: { read }, steps }: Request): ReportRemark[] {
  return read
    .remarkCounts()
    .filter(({ step }) => steps.has(step) && read.step(step)?.unit === null)
    .flatMap(({ step }) => read.remarks({ part: null, step }, 0, -1).rows)
    .flatMap(({ part, ...remark }) => (part === null ? remark : []))
}
