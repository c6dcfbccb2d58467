/** One function's timeline and steps, for a report. */
import type { Position } from '../../../shared/api'
import { DEFAULT_DIFF_OPTIONS } from '../../../shared/api/changes'
import { counted } from '../../../shared/display/format'
import { CAVEATS, isInput, outcomeOf } from '../../../shared/display/step-outcome'
import type { StepVerdict } from '../../../shared/model/check'
import { isEventful } from '../../../shared/model/step-tree'
import type { StepRow } from '../../../shared/model/timeline'
import { reportGraph, type GraphDetail } from '../../report/graph'
import { comment, diffLines, listingLines, type LineMaker } from '../../report/lines'
import type { ReportGraph, ReportHistory, ReportLine, ReportMoment, ReportStep } from '../../report/model'
import { diffAt } from '../diff/steps'
import { flowGraph } from '../inspect/flow-graph'
import type { Allowance } from './allowance'
import type { Gathering } from './collect'
import { reportVerdict } from './verdicts'

/** Of one step; and of one function, the steps. */
const IN_FULL = { steps: Infinity, lines: 10_000, rewrites: 1000, remarks: 1000 }
const IN_BRIEF: typeof IN_FULL = { steps: 10, lines: 120, rewrites: 20, remarks: 20 }
const LEAST_FOR_STEP = 4000

/** With `isBrief`, the function is one of many in the summary of a module. */
type Detailing = Gathering & { isBrief: boolean }

/** Yields the share that is done. */
export function* historyOf(gathering: Detailing, name: string, room: Allowance): Generator<number, ReportHistory> {
  const { history, views, steps: choice, wants, isBrief, noted } = gathering
  const rows = history.timeline(name)
  const checked = rows.filter((row) => wants('verdicts') && row.changed !== false && choice.has(row.step))
  const checks = new Map(checked.map((row) => [row, history.read.verdicts.get(row.step, name)]))
  const hasText = (row: StepRow): boolean => row.form !== 'missing'
  // A step that ran on another function, such as `last`, stands for this one as it is by then.
  const singles = new Set(choice.singles.map((step) => rows.findLast((row) => row.step <= step)))
  const isPinned = (row: StepRow): boolean =>
    singles.has(row) ||
    row.failure !== null ||
    noted.some((note) => note.function === name && note.step === row.step) ||
    checks.get(row)?.verdict === 'refuted'
  const isWorthShowing = (row: StepRow): boolean =>
    isPinned(row) ||
    (wants('remarks') && row.remarkCount > 0) ||
    (isEventful(row, hasText(row)) && (hasText(row) || row.sizeChange !== 0))

  // A real tool runs hundreds of passes that change nothing.
  const listed = rows.filter(
    (row) => row.stage !== null || isInput(row) || row.changed !== false || isWorthShowing(row),
  )
  const timeline = wants('timeline')
    ? room.share(0.25).take(
        'timelineRows',
        listed.map((row) => momentOf(row, checks.get(row))),
      )
    : []

  const wanted = rows.filter((row) => singles.has(row) || (choice.has(row.step) && isWorthShowing(row)))
  const most = Math.min((isBrief ? IN_BRIEF : IN_FULL).steps, Math.ceil(room.left / LEAST_FOR_STEP))
  const weight = (row: StepRow): number => (isPinned(row) ? 1e9 : 0) + Math.abs(row.sizeChange) + Number(row.changed)
  const kept = new Set(wanted.toSorted((a, b) => weight(b) - weight(a)).slice(0, most))
  const shown = wanted.filter((row) => kept.has(row))
  const at = ({ step }: StepRow): Position => ({ function: name, step, rewrite: null })
  const inIr = shown.filter((row) => views.exist(at(row)))

  const steps: ReportStep[] = []
  for (const [done, row] of shown.entries()) {
    yield done / shown.length
    const own = room.turn(shown.length - done, LEAST_FOR_STEP)
    const step = stepOf(gathering, at(row), row, checks.get(row) ?? null, own)
    if (!step) continue
    steps.push(step)
    if (!inIr.includes(row)) continue
    const isLast = row === inIr.at(-1)
    if (wants('layouts') && (!isBrief || isLast)) {
      gathering.layouts.add(history.snapshot(at(row)).code, () => views.at(at(row)))
    }
    if (wants('graphs') && (!isBrief || isLast)) {
      const drawing = graphOf(gathering, at(row), row, isLast || row === inIr[0] || isPinned(row), own)
      let next
      while (!(next = drawing.next()).done) yield done / shown.length
      step.graph = next.value
    }
  }
  room.omit('steps', wanted.length - steps.length)
  return { timeline, idleSteps: wants('timeline') ? rows.length - listed.length : 0, steps }
}

function momentOf(row: StepRow, check?: StepVerdict | null): ReportMoment {
  const { step, pass, unit, form, changed, size, sizeChange } = row
  return { step, pass, unit, form, changed, size, sizeChange, outcome: outcomeOf(row), verdict: check?.verdict ?? null }
}

/** Without its graph. Null if there is no room even for its heading. */
function stepOf(
  gathering: Detailing,
  at: Position,
  row: StepRow,
  check: StepVerdict | null,
  room: Allowance,
): ReportStep | null {
  const { history, steps, paths, wants, isBrief } = gathering
  const limits = isBrief ? IN_BRIEF : IN_FULL
  const mayDiffer = !isInput(row) && row.changed !== false
  const showsCode = mayDiffer || (row.form !== 'missing' && (isInput(row) || row.failure !== null || !steps.isAll))
  const diff = wants('diffs') && showsCode ? paths.inDiff(diffAt(history, at)) : null
  // Nearly every dump of a real tool is a fragment or machine IR, which is plain to see.
  const caveat = row.form === 'spliced' || row.form === 'stale' || row.form === 'loop' ? [CAVEATS[row.form].long] : []
  const notices = caveat.length > 0 || !mayDiffer ? caveat : (diff?.notices ?? [])
  const head = room.admit({ ...momentOf(row, check), notices, check: check && reportVerdict(history, check) })
  if (!head) return null

  const query = { part: history.part(at.function), step: at.step }
  const told = wants('remarks') && row.remarkCount > 0 ? history.read.remarks(query, 0, limits.remarks) : null
  const remarks = room.share(0.4).take(
    'remarks',
    (told?.rows ?? []).map(({ step, pass, kind, origin, message, file, line, column }) => {
      return { step, pass, kind, origin, message, file, line, column }
    }),
    told?.total,
  )

  const differing = diff && mayDiffer ? diffLines(diff) : []
  // A function's first dump in a log has nothing to differ from.
  const isFirstDump = mayDiffer && row.form !== 'missing' && history.formAt(at.function, at.step - 1) === 'missing'
  const isDiff = mayDiffer && (differing.length > 0 || !isFirstDump)
  const makers = diff && !isDiff ? listingLines(diff.after) : differing
  const lines = takeLines(makers, limits.lines, room.share(0.7))

  const replay = wants('rewrites') && row.rewriteCount > 0 ? history.replay(at.function, at.step) : null
  const made = (replay?.rewrites.slice(0, limits.rewrites) ?? []).map((_, index) => {
    const { rule, summary, subject, reason, bindings } = replay!.details(index)
    const values = bindings.map(({ name, value }) => ({ name, value: value.text }))
    return { rule, summary, subject: subject?.text ?? null, reason, bindings: values }
  })
  const rewrites = room.share(0.5).take('rewrites', made, replay?.rewrites.length)
  return { ...head, rewrites, remarks, isDiff, lines, graph: null }
}

function takeLines(makers: LineMaker[], most: number, room: Allowance): ReportLine[] {
  const lines: ReportLine[] = []
  for (const make of makers.slice(0, most)) {
    const line = make()
    if (!room.pay(line)) break
    lines.push(line)
  }
  const left = makers.length - lines.length
  room.omit('lines', left)
  return left > 0 ? [...lines, comment(`${counted(left, 'more line')} left out of this report`)] : lines
}

/** Unless it is wanted `always`, null for a step that leaves the blocks and branches as they were. */
function* graphOf(
  { history, views, paths, extent }: Detailing,
  at: Position,
  row: StepRow,
  always: boolean,
  room: Allowance,
): Generator<void, ReportGraph | null> {
  if (!always && row.changed === false) return null
  const graph = flowGraph(views.at(at), { at, changes: !isInput(row) })
  if (!always && ![...graph.nodes, ...graph.edges].some(({ change }) => change)) return null
  if (!extent.hasSvg && graph.edges.length === 0) return null
  if (graph.nodes.length <= extent.blocks && graph.edges.length <= 4 * extent.blocks) {
    const diff = paths.inDiff(diffAt(history, at, { ...DEFAULT_DIFF_OPTIONS, debugInfo: false }))
    const isSmall = Math.max(row.size, row.size - row.sizeChange) <= extent.instructions
    const details: GraphDetail[] = !extent.hasSvg ? ['none'] : isSmall ? ['instructions', 'names'] : ['names']
    for (const detail of details) {
      const drawn = room.admit(yield* reportGraph(room.clean(graph), diff, detail))
      if (drawn) return drawn
    }
  }
  room.omit('graphs', 1)
  return null
}
