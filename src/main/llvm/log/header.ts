import type { Header } from './dump'

/** Every header holds it. */
export const HEADER_MARK = Buffer.from('*** IR ')

const STARTS: Record<string, Header['event']> = {
  'Dump At Start': 'start',
  'Dump Before ': 'before',
  'Dump After ': 'after',
  'Deleted After ': 'invalidated',
  'Pass ': 'manager',
}
const ENDINGS: Record<string, Header['event']> = {
  ' omitted because no change': 'unchanged',
  ' filtered out': 'filtered',
  ' ignored': 'manager',
  ' invalidated': 'invalidated',
  ' (invalidated)': 'invalidated',
}

const anyOf = (texts: object): string => Object.keys(texts).join('|').replace(/[()]/g, '\\$&')

/** Code generation may add a colon, or with `-print-module-scope` its function or loop. */
const HEADER = new RegExp(
  String.raw`^\*\*\* IR (${anyOf(STARTS)})(.*?)(${anyOf(ENDINGS)})? \*\*\*(?::| \(function: (.*)\)| \(loop: (.*)\))?[ \r]*$`,
  's',
)
const NUMBERED = /^(\d+)-(.*)$/s
/** Tried in turn: a class's name, a long name with its short one, and any name. Each may be followed by a unit. */
const PASS_AND_UNIT = [
  /^([\w:]+(?:<.*?>)?) on (.*)$/s,
  /^(.*?(?<! on) \([^ ()]+\))(?: on (.*))?$/s,
  /^(.*?)(?: on (.*))?$/s,
]
const MANAGER = /^[^<]*(?:PassManager|PassAdaptor|AnalysisManagerProxy|RepeatedPass|InlinerWrapperPass)(?:<|$)/

/** `line` starts at the first `***`. Null if it is no header. */
export function parseHeader(line: string): Header | null {
  const match = HEADER.exec(line)
  if (!match) return null
  const [, start, rest, ending, inFunction, inLoop] = match
  const [, number, named = rest] = NUMBERED.exec(rest) ?? []
  let parts: RegExpExecArray | null = null
  for (const pattern of PASS_AND_UNIT) parts ??= pattern.exec(named)
  const [, pass = named, unit = inFunction ?? (inLoop ? `loop ${inLoop}` : null)] = parts ?? []
  const event = ENDINGS[ending] ?? STARTS[start]
  const isManager = event === 'invalidated' && MANAGER.test(pass)
  return { event: isManager ? 'manager' : event, pass, unit, number: number === undefined ? null : Number(number) }
}
