/** The calls for the graphs. */
import * as v from 'valibot'
import type { Graph } from '../model/graph'
import { position, returns, target } from './call'

const side = v.picklist(['above', 'below'])

/** With `changes`, a graph also holds what the step removed, and marks what it added and changed. */
const moment = { at: position, changes: v.optional(v.boolean()) }

const graphQuery = v.object({
  ...moment,
  focus: v.nullable(target),
  /** The nodes whose neighbours were asked for, in turn. */
  expanded: v.array(v.object({ key: v.string(), side })),
  /** In place of the focus's neighbourhood: all that leads to it, or all that it leads to. */
  slice: v.optional(side),
  /** In place of the focus: the types or functions whose names hold this text. */
  search: v.optional(v.string()),
  demangles: v.optional(v.boolean()),
})
export type GraphQuery = v.InferOutput<typeof graphQuery>

const flowQuery = v.object({ ...moment, dominators: v.optional(v.boolean()) })
export type FlowQuery = v.InferOutput<typeof flowQuery>

export const graphCalls = {
  /** The blocks, grouped by loop, and their branches; or with `dominators`, their dominator tree. */
  flowGraph: returns<Graph>()(flowQuery),
  /** Edges run from a value to its users. With no focus, it starts from the function's returns, stores and calls. */
  useDefGraph: returns<Graph>()(graphQuery),
  /** Edges run from a type to those it contains. With no focus, it shows the module's types. */
  typeGraph: returns<Graph>()(graphQuery),
  /** Edges run from a caller to its callees. Unless the focus is a function or a call, it starts from this function. */
  callGraph: returns<Graph>()(graphQuery),
  /** Edges run from a node to its operands. With no focus, it starts from the function's attachments. */
  metadataGraph: returns<Graph>()(graphQuery),
}
