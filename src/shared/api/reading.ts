/** The calls for reading code: names, hover, definitions, search and the overview. */
import * as v from 'valibot'
import type { Code } from '../model/code'
import type { Inspection } from '../model/inspection'
import { count, nothing, page, position, returns, target } from './call'

export const FUNCTION_ORDERS = ['file', 'name', 'size', 'change'] as const
export type FunctionOrder = (typeof FUNCTION_ORDERS)[number]

/** As a position's function: the module itself, with no function in mind. */
export const WHOLE_MODULE = ''

/** A line of the module's text after a step, from 1. At step 0 that is the file as written. */
const textPlace = v.object({ step: count, line: count })
export type TextPlace = v.InferOutput<typeof textPlace>

/** `name` is spelled as in IR: `@g`, `%struct.S`, `#3`, `!12`. */
const named = v.object({ at: position, name: v.string() })

export interface Description extends Pick<Inspection, 'text' | 'facts' | 'layout'> {
  /** The definitions of the metadata that it names. */
  expansions: string[]
}

export interface Match {
  line: number
  function: string | null
  /** The match, with the text around it. */
  before: string
  text: string
  after: string
}

export interface Matches {
  /** Whose text was searched. */
  step: number
  rows: Match[]
  /** Whether the search stopped at its limit. */
  more: boolean
}

export interface FoundSymbol {
  kind: 'function' | 'declaration' | 'global' | 'type'
  /** Without sigil or quotes. */
  name: string
  /** What was matched, and which of its characters. */
  text: string
  indexes: number[]
}

export interface Overview {
  /** The functions whose size is known, and all of them. */
  functionCount: number
  listedCount: number
  inputSize: number
  size: number
  /** The largest functions; then the namespaces or crates, if the names have any. */
  largest: SizeRow[]
  scopes: SizeRow[]
  /** By how many instructions they moved. */
  passes: PassEffect[]
}

export interface SizeRow {
  name: string
  inputSize: number
  size: number
}

export interface PassEffect {
  pass: string
  /** Instructions by which its steps grew functions, and shrank them. */
  added: number
  removed: number
  changes: number
  /** The steps that moved the most. */
  top: { function: string; step: number; change: number }[]
}

export const readingCalls = {
  /** Each name, without `@`, as its source spells it. */
  demangle: returns<string[]>()(v.array(v.string())),
  /** Reads the whole module at a position while other calls are answered, so that a question about all of it is quick. */
  prepareModule: returns<void>()(v.object({ at: position, metadata: v.boolean() })),
  /** For a hover. Null where the target does not exist. */
  describe: returns<Description | null>()(v.object({ at: position, target, before: v.optional(v.boolean()) })),

  /** Lines of the module's text. `offset` counts from 0. Unless it is `whole`, its pieces are of different moments. */
  source: returns<{ code: Code; totalLines: number; form: 'written' | 'whole' | 'pieces' }>()(
    v.object({ ...page, step: count }),
  ),
  /** For a function with a body it gives that function, unless `asText` is set. */
  definition: returns<{ function: string } | TextPlace | null>()(
    v.object({ ...named.entries, asText: v.optional(v.boolean()) }),
  ),
  uses: returns<Matches>()(named),
  /** Text without a capital letter matches in any case. */
  findText: returns<Matches>()(v.object({ at: position, text: v.pipe(v.string(), v.minLength(1)) })),
  /** The function that a line lies in, with the id on that line and that of the local spelled `local`, or 0. */
  locate: returns<{ function: string; lineId: number; localId: number } | null>()(
    v.object({ ...textPlace.entries, local: v.optional(v.string()) }),
  ),
  /** The best fuzzy matches among functions, globals and types. A leading `%` asks for types only. */
  symbols: returns<FoundSymbol[]>()(v.string()),
  overview: returns<Overview>()(nothing),
}
