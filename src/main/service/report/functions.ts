/** Which functions a report lists, and which of those it shows step by step. */
import type { ReportFunction } from '../../report/model'
import { demangle } from '../demangle'
import type { Work } from '../work'
import type { Allowance } from './allowance'
import type { Gathering } from './collect'
import { historyOf } from './history'
import type { SurveyedFunction } from './survey'

/** In instructions. A summary could show only a sliver of a larger function, so it prefers the others. */
const LARGEST_IN_BRIEF = 500
const LEAST_FOR_FUNCTION = 10_000

/** Of a module, those that are `marked` or have a failure come first. */
export function* reportFunctions(
  gathering: Gathering,
  all: SurveyedFunction[],
  marked: Set<string | null>,
  room: Allowance,
): Work<ReportFunction[]> {
  const { options, steps, extent, wants } = gathering
  const wholeModule = options.functions.length === 0
  const isMarked = ({ name, hasFailure }: SurveyedFunction): boolean => hasFailure || marked.has(name)
  const ordered = wholeModule ? all.toSorted((a, b) => +isMarked(b) - +isMarked(a)) : all
  const rows = ordered.slice(0, wholeModule ? extent.functions : undefined).map(listed)
  const functions = room.share(wholeModule ? 0.06 : 0.3).take('functions', rows, all.length)

  const candidates = ordered.slice(0, functions.length).map((row, index) => ({ ...row, index }))
  // Of a module, a function that the chosen steps left alone is only listed, unless they left all alone.
  const takesAll = steps.has(0) || all.every(({ events }) => events === 0)
  const wanted = candidates.filter(
    (row) => !wholeModule || isMarked(row) || (row.complete && (takesAll || row.events > 0)),
  )
  const isBrief = wholeModule && wanted.length > extent.histories
  const isHuge = (row: SurveyedFunction): boolean =>
    !isMarked(row) && Math.max(row.inputSize ?? 0, row.size ?? 0) > LARGEST_IN_BRIEF
  const shown = isBrief ? wanted.toSorted((a, b) => +isHuge(a) - +isHuge(b)).slice(0, extent.histories) : wanted
  const details = room.share(wants('layouts') ? 0.93 : 1)
  for (const [done, { name, index }] of shown.entries()) {
    if (details.left < LEAST_FOR_FUNCTION / 2) break
    const work = historyOf({ ...gathering, isBrief }, name, details.turn(shown.length - done, LEAST_FOR_FUNCTION))
    let next
    while (!(next = work.next()).done) {
      yield { label: 'Making the report', done: done + next.value, total: shown.length }
    }
    functions[index].history = next.value
  }
  room.omit('histories', wanted.length - functions.filter(({ history }) => history).length)
  return functions
}

function listed({ name, inputSize, size, complete, changingSteps: known }: SurveyedFunction): ReportFunction {
  const demangled = demangle(name)
  const changingSteps = complete ? known : null
  return { name, demangled: demangled === name ? null : demangled, inputSize, size, changingSteps, history: null }
}
