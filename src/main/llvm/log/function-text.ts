/** What can be told of a dumped function without parsing it. */
import { Char } from '../../text/lexer'

const ADDRESS = / ; 0x([0-9a-f]+)$/gm
const MACHINE_INSTRUCTION = /^(?:\d*B?\t)? {2,}(?!successors:|liveins:|DBG_|[;} ])/gm

const isDigit = (byte: number): boolean => byte >= Char.Zero && byte <= Char.Nine

/**
 * Whether two texts differ at most in their comments after labels, and in the numbers of `#3` and `!12`. With
 * `oneToOne`, each number of one must also stand for a single number of the other.
 */
export function sameButForNumbers(a: Buffer, b: Buffer, oneToOne: boolean): boolean {
  const [forward, backward] = [new Map<number, number>(), new Map<number, number>()]
  let [i, j] = [0, 0]
  let quoted = false
  while (i < a.length && j < b.length) {
    const byte = a[i++]
    if (byte !== b[j++]) return false
    if (byte > Char.Hash && byte !== Char.Semicolon) continue
    if (byte === Char.Quote) quoted = !quoted
    else if (quoted) continue
    else if (byte === Char.Semicolon && a[i - 2] === Char.Space) {
      i = a.indexOf(Char.Newline, i) + 1 || a.length
      j = b.indexOf(Char.Newline, j) + 1 || b.length
    } else if ((byte === Char.Bang || byte === Char.Hash) && isDigit(a[i]) && isDigit(b[j])) {
      let [left, right] = [0, 0]
      while (isDigit(a[i])) left = left * 10 + a[i++] - Char.Zero
      while (isDigit(b[j])) right = right * 10 + b[j++] - Char.Zero
      if (!oneToOne) continue
      if (byte === Char.Hash) [left, right] = [~left, ~right]
      const known = forward.get(left)
      if (known === right) continue
      if (known !== undefined || backward.has(right)) return false
      forward.set(left, right)
      backward.set(right, left)
    }
  }
  return i === a.length && j === b.length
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
      if (third !== Char.Space && third !== ']'.charCodeAt(0)) count++
    } else if (first !== Char.Newline && first !== Char.Semicolon) {
      if (!mayBeLabel || text[text.indexOf(Char.Newline, line) - 1] === '{'.charCodeAt(0)) return null
    }
    mayBeLabel = first === Char.Newline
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
  if (!text.toString('latin1', Math.max(0, text.length - 26)).includes(' ; 0x')) return { text, addresses: null }
  const all = text.toString('latin1')
  const addresses = Array.from(all.matchAll(ADDRESS), ([, digits]) => parseInt(digits, 16))
  return { text: Buffer.from(withoutAddresses(all), 'latin1'), addresses }
}

export const withoutAddresses = (text: string): string => (text.includes(' ; 0x') ? text.replace(ADDRESS, '') : text)
