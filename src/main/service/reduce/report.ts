/** The test file and the bug report of a reduced fault. */
import { homedir } from 'node:os'
import type { Counterexample } from '../../../shared/model/check'
import { HomePaths } from '../../report/home-paths'
import * as markdown from '../../report/markdown-text'
import type { Reproduction } from './fault'

export interface ReportFacts {
  pass: string
  tool: string
  /** For a shell, without the input; null if no tool here shows the fault. */
  command: string | null
  /** The tool of the recording, if that is another. */
  seenIn: string | null
}

const MOST_OUTPUT_LINES = 40
const UNREDUCED = 'This is the IR as recorded. It is not reduced, since no tool at hand reproduces the fault.'

const oneLine = (text: string): string => text.replace(/\p{Cc}/gu, ' ')

/** Without the names that `opt` gives to standard input. */
const irText = (module: Buffer): string =>
  `${module
    .toString()
    .replace(/^(?:; ModuleID = .*|source_filename = "<stdin>")\n/gm, '')
    .trim()}\n`

function differenceLines({ function: name, args, setting, difference }: Counterexample): string[] {
  return [
    `input:  @${name}(${args})`,
    ...setting.map((line) => `        ${line}`),
    `differ: ${difference.what}`,
    `before: ${difference.source}`,
    `after:  ${difference.target}`,
  ].map(oneLine)
}

export function testFile({ text, outcome }: Reproduction, { command, pass, tool }: ReportFacts): string {
  const told = 'after' in outcome ? miscompiles(outcome.counterexample) : `crashes: ${outcome.summary}`
  const lines = command === null ? [UNREDUCED, `${pass} ${told}`] : [`RUN: ${command} %s`, `${tool} ${told}`]
  return lines.map((line) => `; ${oneLine(line)}\n`).join('') + irText(text)
}

function miscompiles({ function: name, args, setting, difference: { what, source, target } }: Counterexample): string {
  return [`changes ${what} of @${name}(${args}). Before: ${source}. After: ${target}`, ...setting].join('; ')
}

export function bugReport({ text, outcome }: Reproduction, { pass, tool, command, seenIn }: ReportFacts): string {
  const origin = seenIn ? ` It was first seen in ${code(seenIn)}.` : ''
  const parts = [
    `# ${code(pass)} ${'after' in outcome ? 'miscompiles a function' : `crashes: ${code(outcome.summary)}`}`,
    `The tool is ${code(tool)}.${origin}`,
    ...(command === null ? [UNREDUCED] : ['## Command', fenced('sh', `${command} before.ll`)]),
    '## Before (`before.ll`)',
    fenced('llvm', irText(text)),
  ]
  if ('after' in outcome) {
    parts.push('## After', fenced('llvm', irText(outcome.after)), '## What differs')
    parts.push(fenced('text', differenceLines(outcome.counterexample).join('\n')))
    parts.push("irscope's interpreter ran both on this input, and found no undefined behaviour in the first.")
  } else parts.push('## Output', fenced('text', outcome.output.split('\n').slice(0, MOST_OUTPUT_LINES).join('\n')))
  return `${new HomePaths(homedir(), false).masked(parts.join('\n\n'))}\n`
}

const code = (text: string): string => markdown.code(oneLine(text))
const fenced = (language: string, text: string): string => markdown.fenced(language, [text.trimEnd()])
