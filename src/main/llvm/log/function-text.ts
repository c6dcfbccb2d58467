/** What can be told of a dumped function without parsing it. */
import { byteClass, Char } from '../../text/lexer'

const ADDRESS = / ; 0x([0-9a-f]+)$/gm
/** How far from the end of a dump its last address can start. */
const ADDRESS_ROOM = 26
const ADDRESS_START = Buffer.from(' ; 0x')
const SLOT_INDEX = /^(?:\d+B)?\t/gm
const MACHINE_INSTRUCTION = /^(?:\d*B?\t)? {2,}(?!successors:|liveins:|DBG_|[;} ])/gm
const NEAR = 256
const MARK = byteClass(/["!#;]/)
const CLOSE_BRACKET = ']'.charCodeAt(0)

const isDigit = (byte: number): boolean => byte >= Char.Zero && byte <= Char.Nine

/**
 * Whether two texts differ at most in their comments after labels, and in the numbers of `#3` and `!12`. With
 * `oneToOne`, each number of one must also stand for a single number of the other.
 */
export function sameButForNumbers(a: Buffer, b: Buffer, oneToOne: boolean): boolean {
  // Most texts really differ, and at the first line that does.
  const line = a.subarray(0, nearFirstDifference(a, b)).lastIndexOf(Char.Newline) + 1
  if (!oneToOne) return sameWithin(line, Infinity, a, b, false)
  return sameWithin(line, line + 2 * NEAR, a, b, false) && sameWithin(0, Infinity, a, b, true)
}

/** At or shortly before it. */
function nearFirstDifference(a: Buffer, b: Buffer): number {
  let low = 0
  for (let high = Math.min(a.length, b.length); high - low > NEAR;) {
    const middle = (low + high) >>> 1
    if (a.compare(b, low, middle, low, middle) === 0) low = middle
    else high = middle
  }
  return low
}

function sameWithin(start: number, end: number, a: Buffer, b: Buffer, oneToOne: boolean): boolean {
  const forward = new Map<number, number>()
  const backward = new Map<number, number>()
  let i = start
  let j = start
  let quoted = false
  while (i < a.length && j < b.length) {
    const byte = a[i++]
    if (byte !== b[j++]) return false
    if (!MARK[byte]) continue
    if (i > end) return true
    if (byte === Char.Quote) quoted = !quoted
    else if (quoted) continue
    else if (byte === Char.Semicolon && a[i - 2] === Char.Space) {
      while (i < a.length && a[i] !== Char.Newline) i++
      while (j < b.length && b[j] !== Char.Newline) j++
    } else if ((byte === Char.Bang || byte === Char.Hash) && isDigit(a[i]) && isDigit(b[j])) {
      let left = 0
      let right = 0
      while (isDigit(a[i])) left = left * 10 + a[i++] - Char.Zero
      while (isDigit(b[j])) right = right * 10 + b[j++] - Char.Zero
      if (!oneToOne) continue
      if (byte === Char.Hash) {
        left = ~left
        right = ~right
      }
      const known = forward.get(left)
      if (known === right) continue
      if (known !== undefined || backward.has(right)) return false
      forward.set(left, right)
      backward.set(right, left)
    }
  }
  return i === a.length && j === b.length
}

/** Whether two machine functions differ at most in their slot indices, which show only while an analysis holds them. */
export function sameButForIndices(a: Buffer, b: Buffer): boolean {
  const [left, right] = [a, b].map((text) => text.toString('latin1').replace(SLOT_INDEX, ''))
  return left === right
}

/** Null if it holds a line that is no part of a function, as when two jobs write at once. */
export function countInstructions(text: Buffer): number | null {
  let count = 0
  let line = text.indexOf('{\n') + 2
  if (line < 2) return null
  for (let mayBeLabel = true; line < text.length - '}\n'.length;) {
    const first = text[line]
    if (first === Char.Space) {
      const third = text[line + 2]
      if (text[line + 1] !== Char.Space) return null
      if (third !== Char.Space && third !== CLOSE_BRACKET) count++
    } else if (first !== Char.Newline && first !== Char.Semicolon) {
      if (!mayBeLabel || text[text.indexOf(Char.Newline, line) - 1] === Char.OpenBrace) return null
    }
    mayBeLabel = first === Char.Newline || first === Char.Semicolon
    while (text[line++] !== Char.Newline);
  }
  return count
}

export function countMachineInstructions(bytes: Buffer): number {
  const text = bytes.toString('latin1')
  return text.slice(Math.max(0, text.search(/^(?:\d+B\t)?bb\./m))).match(MACHINE_INSTRUCTION)?.length ?? 0
}

/** Takes out the comments of `-print-inst-addrs`. */
export function takeAddresses(text: Buffer): { text: Buffer; addresses: number[] | null } {
  if (text.indexOf(ADDRESS_START, -ADDRESS_ROOM) < 0) return { text, addresses: null }
  const all = text.toString('latin1')
  const addresses = Array.from(all.matchAll(ADDRESS), ([, digits]) => parseInt(digits, 16))
  return { text: Buffer.from(withoutAddresses(all), 'latin1'), addresses }
}

export const withoutAddresses = (text: string): string =>
  text.slice(-ADDRESS_ROOM).includes(' ; 0x') ? text.replace(ADDRESS, '') : text
