/** Finds what the text under a header holds, and where it ends. It looks at few of the bytes. */
import { Module } from '../../ir/module'
import { Section } from '../../store/rows'
import { Char, Lexer } from '../../text/lexer'
import { METADATA_CHUNK } from '../../text/printer/module'
import type { Dump, Piece } from './dump'

export interface Split {
  /** Null if there is none, or if it is cut short. */
  dump: Dump | null
  /** What follows is noise. */
  length: number
}

const CLOSING_BRACE = Buffer.from('}\n')
const MODULE_START = '; ModuleID = '
const MACHINE_END = '\n# End machine code for function '
const LABEL = String.raw`(?:[-\w$.]+|"[^"\n]*"):(?: +;.*)?\n`
const LOOP_START = new RegExp(`^\\n*(?:; Preheader:|${LABEL})`)
const AFTER_LOOP = new RegExp(`\\n(?!  |\\n|; (?:Loop:|Exit blocks|Preheader:)|${LABEL})`)
const ENDS_IN_TERMINATOR = /\n {2}(?:(?:br|ret|unreachable|resume|indirectbr|c\w+ret|\])\b| +to label|\]).*\n+$/
/** How a module's lines start, outside its functions. */
const MODULE_LINE =
  /^(?:![-\w$.\\]+ = |attributes #|\^\d+ = |[@%$]\S.* = |target |source_filename|module asm|uselistorder)/

/** `text` starts with the header's newline. At the end of a log, it is checked harder for having been cut short. */
export function splitDump(text: Buffer, atEnd: boolean): Split {
  const start = text.toString('latin1', 0, 400)
  // With -print-loop-func-scope, the loop's name comes first.
  const first = /^\n*(?: \(loop: .*\)\n+)?/.exec(start)?.[0].length ?? 0
  if (start.startsWith(MODULE_START, first)) return wholeModule(text, first, atEnd)
  if (start.startsWith('# Machine code for function ', first)) return machineFunction(text, first)
  if (LOOP_START.test(start)) return loop(text, atEnd)
  const pieces: Piece[] = []
  if (start.startsWith('Printing <null>', first)) return { dump: { kind: 'functions', pieces }, length: 1 }
  const end = readFunctions(text, first, pieces)
  if (end < 0) return { dump: null, length: text.length }
  return pieces.length > 0 ? { dump: { kind: 'functions', pieces }, length: end } : { dump: null, length: 1 }
}

/** A module's text in parts. Null if a function in it has no end. */
export function splitModule(text: Buffer): Dump | null {
  return wholeModule(text, 0, false).dump
}

function wholeModule(all: Buffer, start: number, atEnd: boolean): Split {
  // The tool's own output may follow.
  const another = all.indexOf(`\n${MODULE_START}`, start)
  const text = another < 0 ? all : all.subarray(0, another + 1)
  const id = /^; ModuleID = '(.*)'/.exec(lineAt(text, start))?.[1] ?? ''
  const functions: Piece[] = []
  const first = firstFunction(text, start)
  const footer = first < 0 ? start : readFunctions(text, first, functions)
  if (footer < 0) return { dump: null, length: all.length }
  const end = endOfModule(text, footer)
  const other = (section: Section, name: string, from: number, to: number): Piece => ({
    section,
    name,
    text: text.subarray(from, to),
    defined: false,
  })

  const starts: number[] = []
  for (
    let at = footer - 1;
    (at = text.indexOf(`\n!${starts.length * METADATA_CHUNK} = `, Math.max(at, 0))) >= 0 && at < end;
  ) {
    starts.push(at + 1)
  }
  const headerEnd = first < 0 ? (starts[0] ?? end) : first
  const pieces = [
    other(Section.Header, '', start, headerEnd),
    ...functions,
    other(Section.Footer, '', Math.max(footer, headerEnd), starts[0] ?? end),
    ...starts.map((from, chunk) => other(Section.Metadata, String(chunk), from, starts[chunk + 1] ?? end)),
  ]
  if (atEnd && another < 0 && isCutShort(text, start, end)) return { dump: null, length: all.length }
  return { dump: { kind: 'module', id, pieces }, length: end }
}

/** The blank line before the first function and its comments, or −1. */
function firstFunction(text: Buffer, from: number): number {
  const definition = text.indexOf('\ndefine ', from)
  const declaration = (definition < 0 ? text : text.subarray(0, definition)).indexOf('\ndeclare ', from)
  let at = declaration < 0 ? definition : declaration
  while (at > from) {
    const above = text.lastIndexOf(Char.Newline, at - 1)
    if (text[above + 1] !== Char.Semicolon || above < from) break
    at = above
  }
  // Without a blank line, that newline still ends the header.
  return at < 0 || text[at - 1] === Char.Newline ? at : at + 1
}

/** After the last whole line that belongs to a module. */
function endOfModule(text: Buffer, from: number): number {
  for (let end = text.lastIndexOf(Char.Newline) + 1; end > from;) {
    const start = end < 2 ? 0 : text.lastIndexOf(Char.Newline, end - 2) + 1
    if (MODULE_LINE.test(text.toString('latin1', start, end))) return end
    end = start
  }
  return from
}

/** Whether it stops within a line, or before the last attribute group or node that it names. */
function isCutShort(bytes: Buffer, start: number, end: number): boolean {
  if (end < bytes.length && bytes.indexOf(Char.Newline, end + 1) < 0 && bytes.at(-1) !== Char.Newline) return true
  const text = bytes.toString('latin1', start, end)
  const highest = { '#': -1, '!': -1 }
  for (const [, sigil, number] of text.matchAll(/"[^"\n]*"|([#!])(\d+)/g)) {
    if (sigil === '#' || sigil === '!') highest[sigil] = Math.max(highest[sigil], Number(number))
  }
  const lacksGroup = highest['#'] >= 0 && !text.includes(`\nattributes #${highest['#']} = `)
  return lacksGroup || (highest['!'] >= 0 && !text.includes(`\n!${highest['!']} = `))
}

/** Adds each function from `at` on, with the newline before it. Gives where they end, or −1 if one has no end. */
function readFunctions(text: Buffer, at: number, pieces: Piece[]): number {
  for (;;) {
    let line = at
    while (text[line] === Char.Newline) line++
    const start = Math.max(line - 1, 0)
    while (text[line] === Char.Semicolon) line = text.indexOf(Char.Newline, line) + 1 || text.length
    const word = text.toString('latin1', line, line + 8)
    const defined = word.startsWith('define ')
    if (!defined && word !== 'declare ') return at
    at = defined ? endOfBody(text, line) : text.indexOf(Char.Newline, line) + 1
    if (at === 0) return -1
    pieces.push({ section: Section.Function, name: functionName(text, line), text: text.subarray(start, at), defined })
  }
}

/** 0 if it has none. */
function endOfBody(text: Buffer, from: number): number {
  for (let at = from; (at = text.indexOf(CLOSING_BRACE, at + 1)) >= 0;) {
    if (text[at - 1] === Char.Newline) return at + CLOSING_BRACE.length
  }
  return 0
}

/** As a module calls it: without `@`, quotes or escapes. */
function functionName(text: Buffer, line: number): string {
  let at = line
  for (let quoted = false; at < text.length && (quoted || text[at] !== Char.At); at++) {
    if (text[at] === Char.Quote) quoted = !quoted
  }
  const isQuoted = text[at + 1] === Char.Quote
  const end = isQuoted ? text.indexOf(Char.Quote, at + 2) : text.indexOf('('.charCodeAt(0), at)
  const name = text.toString('latin1', at + (isQuoted ? 2 : 1), end)
  if (!name.includes('\\')) return name
  const lexer = new Lexer(text.subarray(at, end + 1), new Module())
  lexer.seek(0)
  return lexer.atoms.nameText(lexer.value)
}

function machineFunction(text: Buffer, first: number): Split {
  const last = text.indexOf(MACHINE_END, first)
  const end = last < 0 ? 0 : text.indexOf(Char.Newline, last + 1) + 1
  if (end === 0) return { dump: null, length: text.length }
  const name = text.toString('utf8', last + MACHINE_END.length, end - '.\n'.length)
  const piece = { section: Section.Function, name, text: text.subarray(first - 1, end), defined: true }
  return { dump: { kind: 'machine', pieces: [piece] }, length: text[end] === Char.Newline ? end + 1 : end }
}

function loop(bytes: Buffer, atEnd: boolean): Split {
  const all = bytes.toString('latin1')
  const text = all.slice(0, all.search(AFTER_LOOP) + 1)
  const isWhole = text !== '' && (!atEnd || (text.includes('\n; Exit blocks') && ENDS_IN_TERMINATOR.test(text)))
  return isWhole ? { dump: { kind: 'loop', text }, length: text.length } : { dump: null, length: bytes.length }
}

function lineAt(text: Buffer, at: number): string {
  return text.toString('utf8', at, Math.max(text.indexOf(Char.Newline, at), at))
}
