/** What every format says in the same words. */
import { counted, grouped } from '../../shared/display/format'
import { brief } from '../../shared/display/names'
import { VERDICTS } from '../../shared/model/check'
import type { Omissible, Report, ReportFunction, ReportLine, ReportRemark } from './model'

export const SIGNS: Record<ReportLine['kind'], string> = {
  same: ' ',
  removed: '-',
  added: '+',
  'moved-from': '<',
  'moved-to': '>',
  comment: '#',
}

const OMISSIONS: Record<Omissible, (count: number) => string> = {
  functions: (count) => counted(count, 'function'),
  histories: (count) => `the steps of ${counted(count, 'listed function')}`,
  steps: (count) => counted(count, 'step'),
  timelineRows: (count) => `${counted(count, 'row')} of timelines`,
  lines: (count) => `${counted(count, 'line')} of code`,
  rewrites: (count) => counted(count, 'rewrite'),
  graphs: (count) => counted(count, 'graph'),
  layouts: (count) => counted(count, 'type layout'),
  remarks: (count) => counted(count, 'remark'),
  notes: (count) => counted(count, 'note'),
  verdicts: (count) => counted(count, 'verdict'),
  passes: (count) => `${counted(count, 'row')} of the table of passes`,
  problems: (count) => counted(count, 'problem'),
  notices: (count) => counted(count, 'notice'),
}

export const leftOutOf = ({ leftOut }: Report): string[] =>
  Object.entries(OMISSIONS).flatMap(([kind, say]) => {
    const count = leftOut[kind as Omissible]
    return count ? say(count) : []
  })

export function leftOutSentence(report: Report): string | null {
  const list = leftOutOf(report).join('; ')
  return list ? `Left out for size: ${list}. A report on fewer functions or steps has room for more.` : null
}

export function contentsOf({ functions, layouts, notes, verdictCounts, remarks, source }: Report): string[] {
  const steps = functions.flatMap(({ history }) => history?.steps ?? [])
  const counts = {
    function: functions.length,
    step: steps.length,
    diff: steps.filter(({ isDiff, lines }) => isDiff && lines.length > 0).length,
    rewrite: steps.reduce((sum, step) => sum + step.rewrites.length, 0),
    graph: steps.filter(({ graph }) => graph).length,
    'type layout': layouts.length,
    remark: steps.reduce((sum, step) => sum + step.remarks.length, remarks.length),
    note: notes.length,
    verdict: Object.values(verdictCounts).reduce((sum, count) => sum + count),
  }
  const listed = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []))
  return source.command === null ? listed : [...listed, 'the command']
}

export function subtitleOf({ choice, totals }: Report): string {
  const subject = choice.wholeModule ? 'the module' : counted(totals.functions, 'chosen function')
  return `What the passes did to ${subject}${choice.steps === null ? '' : `, with the details of steps ${choice.steps}`}.`
}

export const creditOf = ({ generator, choice }: Report): string =>
  `Made by ${generator}.${choice.keepsHomePaths ? '' : ' Home folders are written as ~.'}`

export const sizeText = (size: number | null): string => (size === null ? 'unknown' : grouped(size))

/** Without parameters and long template arguments. */
export const titleOf = ({ name, demangled }: ReportFunction): string =>
  demangled === null ? `@${name}` : brief(demangled)

export const sizesOf = ({ inputSize, size }: ReportFunction): string =>
  `${sizeText(inputSize)} → ${sizeText(size)} instructions`

export const placeOf = ({ file, line, column }: ReportRemark): string | null =>
  file === null ? null : [file, line, column].filter(Boolean).join(':')

/** Such as `2 refuted, 14 proved`; empty if nothing was checked. */
export const verdictTallyOf = ({ verdictCounts: counts }: Report): string =>
  VERDICTS.flatMap((kind) => (counts[kind] > 0 ? `${grouped(counts[kind])} ${kind}` : [])).join(', ')
