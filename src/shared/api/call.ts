/** What the calls of every feature are declared with. */
import * as v from 'valibot'

export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0))
export const nothing = v.undefined()
export const page = { offset: count, limit: v.pipe(count, v.maxValue(5000)) }

/** A function after a step or, with `rewrite`, part of the way through it: after that rewrite. */
export const position = v.object({ function: v.string(), step: count, rewrite: v.nullable(count) })

/** The id of a local, or anything else as IR spells it: `@g`, `%struct.S`, `!12`. */
export const target = v.union([count, v.string()])

export interface Call<Schema extends v.GenericSchema, Result> {
  schema: Schema
  /** Only carries the type. */
  result?: Result
}

export const returns =
  <Result>() =>
  <Schema extends v.GenericSchema>(schema: Schema): Call<Schema, Result> => ({ schema })
