/** The calls for reading code: names, hover, definitions, search and the overview. */
import * as v from 'valibot'
import { returns } from './call'

export const readingCalls = {
  /** Each name, without `@`, as its source spells it. */
  demangle: returns<string[]>()(v.array(v.string())),
}
