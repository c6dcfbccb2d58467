/** Numbers from text: `strtol`, `strtod` and their kin. */
import { store } from '../memory/access'
import { unsupported } from '../outcome'
import { bytesAt, type Builtin, type Builtins, type Call } from './call'
import { errno } from './process'

const ERANGE = 34n

/** The start of the first argument, as far as it could belong to a number. The rest may be long, or have no end. */
function numeral(call: Call): string {
  const byte = bytesAt(call.m, call.pointer(0))
  let text = ''
  for (const pattern of [/[ \t-\r]/, /[\w.+-]/]) {
    for (let next; pattern.test((next = String.fromCharCode(byte(text.length))));) text += next
  }
  return text
}

/** Tells the caller, through its second argument, how much of the text was read. */
function noteEnd(call: Call, length: number): void {
  if (call.args.length > 1 && call.pointer(1).address !== 0n) {
    store(call.m, call.m.module.types.ptr, call.pointer(1), call.pointer(0).plus(length))
  }
}

const parseInteger =
  (isSigned: boolean): Builtin =>
  (call) => {
    const { m, link } = call
    const text = numeral(call)
    let base = call.args.length > 2 ? call.size(2) : 10
    const [lead, sign, prefix] = (
      base === 0 || base === 16 ? /^[ \t-\r]*([+-]?)(0x(?=[\da-f]))?/i : /^[ \t-\r]*([+-]?)/
    ).exec(text) as string[]
    base = prefix ? 16 : base || (text[lead.length] === '0' ? 8 : 10)
    let end = lead.length
    let value = 0n
    for (; end < text.length && parseInt(text[end], 36) < base; end++)
      value = value * BigInt(base) + BigInt(parseInt(text[end], 36))
    noteEnd(call, end > lead.length ? end : 0)
    const bits = BigInt(link.returnType.bits)
    const largest = isSigned ? (1n << (bits - 1n)) - (sign === '-' ? 0n : 1n) : (1n << bits) - 1n
    if (value > largest) store(m, m.module.types.i32, errno(m), ERANGE)
    if (value > largest && !isSigned) return largest
    return (value > largest ? largest : value) * (sign === '-' ? -1n : 1n)
  }

function parseFloating(call: Call): number {
  const [all = '', sign, digits = '0'] =
    /^[ \t-\r]*([+-]?)(0x|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?|nan)/i.exec(numeral(call)) ?? []
  if (/0x/i.test(digits)) unsupported(`@${call.link.name} on a hexadecimal number`)
  noteEnd(call, all.length)
  return (sign === '-' ? -1 : 1) * (/^i/i.test(digits) ? Infinity : Number(digits))
}

export const NUMBERS: Builtins = {
  ...Object.fromEntries(['atoi', 'atol', 'atoll'].map((name) => [name, parseInteger(true)])),
  ...Object.fromEntries(
    ['strtol', 'strtoll', 'strtoul', 'strtoull'].flatMap((name) =>
      [name, `__isoc23_${name}`].map((each) => [each, parseInteger(!name.includes('u'))]),
    ),
  ),
  atof: parseFloating,
  strtod: parseFloating,
  strtof: parseFloating,
}
