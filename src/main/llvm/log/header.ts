import type { Header } from './dump'

/** Every header holds it. */
export const HEADER_MARK = Buffer.from('*** IR ')

/** Code generation may add a colon, or with `-print-module-scope` the function or loop. */
const HEADER =
  /^\*\*\* IR (Dump At Start|Dump Before |Dump After |Deleted After |Pass )(.*?)( omitted because no change| filtered out| ignored| invalidated| \(invalidated\))? \*\*\*(?::| \((?:function|loop): .*\))?\r?$/s
const NUMBERED = /^(\d+)-(.*)$/s
/** Tried in turn: a class's name, a long name with its short one, and any name. Each may be followed by a unit. */
const PASS_AND_UNIT = [
  /^([\w:]+(?:<.*?>)?) on (.*)$/s,
  /^(.*?(?<! on) \([^ ()]+\))(?: on (.*))?$/s,
  /^(.*?)(?: on (.*))?$/s,
]
const MANAGER = /^[^<]*(?:PassManager|PassAdaptor|AnalysisManagerProxy|RepeatedPass|InlinerWrapperPass)(?:<|$)/

const ENDINGS: Record<string, Header['event']> = {
  ' omitted because no change': 'unchanged',
  ' filtered out': 'filtered',
  ' ignored': 'manager',
  ' invalidated': 'invalidated',
  ' (invalidated)': 'invalidated',
}

/** `line` starts at the first `***`. Null if it is no header. */
export function parseHeader(line: string): Header | null {
  const match = HEADER.exec(line)
  if (!match) return null
  const [, start, rest, ending] = match
  if (start === 'Dump At Start') return { event: 'start', pass: '', unit: null, number: null }
  const [, number, named = rest] = NUMBERED.exec(rest) ?? []
  let parts: RegExpExecArray | null = null
  for (const pattern of PASS_AND_UNIT) parts ??= pattern.exec(named)
  const [, pass = named, unit = null] = parts ?? []
  let event = ending
    ? ENDINGS[ending]
    : start === 'Dump Before '
      ? 'before'
      : start === 'Dump After '
        ? 'after'
        : 'invalidated'
  if (event === 'invalidated' && MANAGER.test(pass)) event = 'manager'
  return { event, pass, unit, number: number === undefined ? null : Number(number) }
}
