import type { Problem } from '../../shared/model/timeline'
import { verifyFunction, verifyGlobals } from '../analysis/verifier'
import type { Module } from '../ir/module'
import { Tag, tagged } from '../ir/value'
import { place, type Diagnostic } from '../text/diagnostics'
import type { Parsed } from '../text/parser/module'
import type { Work } from './work'

const NODES_AT_ONCE = 4096

/** Decodes all of a lazily parsed module, and gives what is wrong with its text. */
export function* decode(parsed: Parsed): Work<Diagnostic[]> {
  yield* decodeBodies(parsed.module)
  yield* decodeMetadata(parsed.module)
  return parsed.diagnostics()
}

export function* decodeBodies(module: Module): Work {
  const definitions = module.definitions()
  for (const [done, global] of definitions.entries()) {
    void global.body
    yield { label: 'Reading functions', done, total: definitions.length }
  }
}

export function* decodeMetadata({ metadata }: Module): Work {
  for (let done = 0; done < metadata.size; done++) {
    metadata.state(tagged(Tag.Node, done))
    if (done % NODES_AT_ONCE === 0) yield { label: 'Reading metadata', done, total: metadata.size }
  }
}

/** What the parser and the verifier find. */
export function* diagnose(parsed: Parsed): Work<Diagnostic[]> {
  const found = [yield* decode(parsed), verifyGlobals(parsed.module)]
  const definitions = parsed.module.definitions()
  for (const [done, global] of definitions.entries()) {
    found.push(verifyFunction(global))
    yield { label: 'Verifying', done, total: definitions.length }
  }
  return found.flat()
}

/** In order of position, each with the function that it lies in. */
export function toProblems({ module, bytes }: Parsed, diagnostics: readonly Diagnostic[]): Problem[] {
  const { globals } = module
  let index = -1
  let end = -1
  return place(bytes, diagnostics).map(({ offset, severity, message, line, column }) => {
    const previous = index
    while (index + 1 < globals.length && globals[index + 1].offset <= offset) index++
    if (index !== previous) {
      const text = bytes.subarray(0, globals[index + 1]?.offset)
      const close = text.indexOf('\n}', globals[index].offset)
      end = !globals[index].hasBody ? -1 : close < 0 ? text.length : close + 1
    }
    return { severity, message, line, column, function: offset <= end ? module.nameOf(globals[index]) : null }
  })
}
