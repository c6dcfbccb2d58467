/** `<ctype.h>` in the C locale, with the tables that glibc's macros read. */
import type { Builtin, Builtins } from './call'
import { staticOf } from './process'

/** In the order of glibc's bits. */
const CLASSES = Object.entries({
  upper: /[A-Z]/,
  lower: /[a-z]/,
  alpha: /[a-zA-Z]/,
  digit: /\d/,
  xdigit: /[\da-fA-F]/,
  space: /[ \t-\r]/,
  print: /[ -~]/,
  graph: /[!-~]/,
  blank: /[ \t]/,
  cntrl: /[^ -~]/,
  punct: /[!-/:-@[-`{-~]/,
  alnum: /[\da-zA-Z]/,
})

const isIn = (pattern: RegExp, code: number): boolean =>
  code >= 0 && code < 128 && pattern.test(String.fromCharCode(code))
const toLower = (code: number): number => (isIn(/[A-Z]/, code) ? code + 32 : code)
const toUpper = (code: number): number => (isIn(/[a-z]/, code) ? code - 32 : code)

/** A pointer to a pointer to the entry for 0, in a table from −128 to 255. */
const table =
  (bits: number, entry: (code: number, isBigEndian: boolean) => number): Builtin =>
  ({ m, link }) => {
    const { types } = m.module
    const entries = (): bigint[] => Array.from({ length: 384 }, (_, at) => BigInt(entry(at - 128, m.layout.bigEndian)))
    const start = staticOf(m, `the table of ${link.name}`, types.array(types.integer(bits), 384), entries)
    return staticOf(m, link.name, types.ptr, () => start.plus(16 * bits))
  }

export const CHARACTERS: Builtins = {
  ...Object.fromEntries(
    CLASSES.map(([name, pattern]): [string, Builtin] => [`is${name}`, (call) => isIn(pattern, call.number(0))]),
  ),
  isascii: (call) => isIn(/[^]/, call.number(0)),
  tolower: (call) => toLower(call.number(0)),
  toupper: (call) => toUpper(call.number(0)),
  __ctype_b_loc: table(16, (code, isBigEndian) =>
    CLASSES.reduce(
      (mask, [, pattern], bit) => mask | (Number(isIn(pattern, code)) << (isBigEndian ? bit : bit ^ 8)),
      0,
    ),
  ),
  __ctype_tolower_loc: table(32, toLower),
  __ctype_toupper_loc: table(32, toUpper),
}
