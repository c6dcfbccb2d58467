/** A function's dump without its module. It can be judged only if it needs nothing from there. */
import type { Module } from '../../ir/module'
import { parseModule } from '../../text/parser/module'
import type { History } from '../history/history'
import { LASTING_LINES } from '../history/views'

const STRINGS_AND_COMMENTS = /(@"[^"]*")|"[^"]*"|;.*/g
/** Debug information and hints, which leave the meaning alone. */
const WITHOUT_MEANING = /^ *#dbg_.*\n|^.* @llvm\.dbg\..*\n|,? !(?:dbg|prof|DIAssignID|llvm\.loop|annotation) !\d+/gm
/** Their node is always empty. */
const BARE_METADATA = /(!(?:noundef|nonnull)) !\d+/g
const USES_LAYOUT = /\b(?:alloca|load|store|getelementptr|ptrtoint|ptrtoaddr|inttoptr|ptr)\b|\*|x i\d+>/

/** A module that holds the function alone, or a clause that says what is missing. */
export function standAlone(history: History, name: string, step: number): Module | string {
  const { read } = history
  const form = history.formAt(name, step)
  const part = read.part(history.part(name))
  const state = read.functionState(part.id, step)
  if (form === 'missing' || !state) return history.whyMissing(name, step) ?? `'${name}' has no body`
  if (form !== 'module' && form !== 'fragment') return `no dump shows all of '${name}' after step ${step}`

  const dumped = state.text.toString('latin1')
  // The comment lists the function's attributes, but for those that are strings.
  const attributes = /^; Function Attrs: (.*)/m.exec(dumped)?.[1] ?? ''
  const text = dumped
    .replace(WITHOUT_MEANING, '')
    .replace(BARE_METADATA, '$1 !{}')
    .replace(/^(define .*) #\d+/m, (_, start: string) => `${start} ${attributes}`)
  const header = read.header(part.module, step)?.toString('latin1').match(LASTING_LINES)?.join('')
  const code = text.replace(STRINGS_AND_COMMENTS, '$1')
  const [, ...globals] = code.match(/@(?:"[^"]*"|[-\w$.]+)/g) ?? []
  const missing = new Set([
    ...globals.filter((global) => !global.startsWith('@llvm.')),
    ...(code.match(/#\d+|(?:![\w.]+ )?!\d+/g) ?? []),
    ...(header === undefined && USES_LAYOUT.test(code) ? ['the data layout'] : []),
  ])
  if (missing.size > 0) return `the dump of '${name}' lacks ${[...missing].slice(0, 3).join(', ')}`
  const parsed = parseModule(Buffer.from((header ?? '') + text, 'latin1'))
  const error = parsed.diagnostics().find(({ severity }) => severity === 'error')
  return error ? `the dump of '${name}' cannot be read alone (${error.message})` : parsed.module
}
