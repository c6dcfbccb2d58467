import type { Scope } from '../../../shared/model/timeline'
import type { Dump } from './dump'

/** What a pass ran on. */
export interface Unit {
  scope: Scope
  /** Empty for the module, and where the log does not tell. */
  functions: string[]
  /** A loop's header. */
  label: string | null
}

const NAMED_LOOP = /^loop (%.*?)(?: in function (.*))?$/s
const NESTED_LOOP = /^(?:Parallel )?Loop at depth \d+ containing: (.*?)(?:<header>|$)/s

/** From a header's unit, as written, and the dump under it. A name can look like anything, so the dump decides. */
export function unitOf(written: string | null, dump: Dump | null): Unit {
  const pieces = dump?.kind === 'functions' || dump?.kind === 'machine' ? dump.pieces : []
  const functions = pieces.filter((piece) => piece.defined).map((piece) => piece.name)
  const unit = (scope: Scope, names: string[], label: string | null = null): Unit => ({
    scope,
    functions: names,
    label,
  })
  if (dump?.kind === 'machine') return unit('machine', functions)
  if (functions.length === 1 && (written === null || written === functions[0])) return unit('function', functions)
  if (written === null) return dump?.kind === 'loop' ? unit('loop', []) : unit('module', [])
  if (written === '[module]') return unit('module', [])
  const [, header, name] = NAMED_LOOP.exec(written) ?? NESTED_LOOP.exec(written) ?? []
  if (header !== undefined) return unit('loop', name && functions.length === 0 ? [name] : functions, header)
  if (dump?.kind === 'loop') return unit('loop', [], `%${written}`)
  if (written.startsWith('(') && written.endsWith(')')) {
    // The middle of a long list is left out.
    const listed = written
      .slice(1, -1)
      .split(', ')
      .filter((each) => each !== '...' && each !== '')
    // A pass that splits the component has only one piece of it dumped.
    return unit('component', functions.every((each) => listed.includes(each)) ? listed : functions)
  }
  return unit('function', functions.length > 0 ? functions : written === '' ? [] : [written])
}
