import type { EngineApi, Position } from '../../shared/api'
import type { changeCalls } from '../../shared/api/changes'
import type { noteCalls } from '../../shared/api/notes'
import type { readingCalls } from '../../shared/api/reading'
import type { recordingCalls } from '../../shared/api/recording'
import type { reportCalls } from '../../shared/api/report'
import type { runCalls } from '../../shared/api/run'
import type { verdictCalls } from '../../shared/api/verdicts'
import { DEFAULT_PIPELINE, PASSES } from '../passes/table'
import type { Document } from './document'
import { findBreak } from './history/breakpoints'
import { callGraph, flowGraph, frames, inspect, metadataGraph, typeGraph, useDefGraph } from './inspect'
import type { View } from './view'

type AnsweredElsewhere =
  | keyof (typeof changeCalls & typeof noteCalls & typeof readingCalls & typeof recordingCalls & typeof runCalls)
  | keyof typeof verdictCalls
  | keyof typeof reportCalls
  | 'status'
  | 'run'
  | 'replaceUses'
  | 'cancel'

/** The calls that only read the open document: its functions, steps, code and pictures. */
export function documentQueries(document: () => Document, isBusy: () => boolean): Omit<EngineApi, AnsweredElsewhere> {
  const view = (at: Position): View => document().views.at(at)
  return {
    passes: () => ({
      passes: PASSES.map(({ name, summary, rules }) => ({
        name,
        summary,
        rules: Object.entries(rules).map(([name, summary]) => ({ name, summary })),
      })),
      defaultPipeline: [...DEFAULT_PIPELINE],
    }),
    functions: ({ filter, order = 'file', offset, limit }) => {
      const names = document().reading.functionNames(filter, order, isBusy())
      return { total: names.length, rows: document().history.functionRows(names.slice(offset, offset + limit)) }
    },
    functionIndex: ({ filter, order = 'file', name }) => {
      const index = document().reading.functionNames(filter, order, isBusy()).indexOf(name)
      return index < 0 ? null : index
    },

    timeline: (query) => document().history.timeline(query.function),
    stepTree: (query) => document().steps.page(query, query.offset, query.limit),
    revealStep: (query) => document().steps.reveal(query, query.step),
    nextStep: (query) => document().steps.next(query, query.step, query.direction === 'forward', query.eventful),
    lastFailure: () => document().steps.lastFailure(),
    sizeChart: (query) => document().steps.chart(query.function, query.points),
    remarks: (query) => document().steps.remarks(query.function, query.step, query.filter, query),
    rewrites: (query) => document().history.rewrites(query.function, query.step, query.offset, query.limit),
    rewrite: (at) => document().history.rewrite(at),
    problems: ({ offset, limit }) => document().history.read.problems(offset, limit),
    code: (at) => document().code(at),
    findBreak: ({ from, breakpoints, direction }) => findBreak(document().history, from, breakpoints, direction),

    inspect: ({ at, target }) => (document().views.exist(at) ? inspect(view(at), target) : null),
    frames: (at) => frames(view(at)),
    flowGraph: (query) => flowGraph(view(query.at), query),
    useDefGraph: (query) => useDefGraph(view(query.at), query),
    typeGraph: (query) => typeGraph(view(query.at), query),
    callGraph: (query) => callGraph(view(query.at), query),
    metadataGraph: (query) => metadataGraph(view(query.at), query),
  }
}
