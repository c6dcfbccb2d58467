import { Poison, type Lane, type Pointer } from '../datum'
import type { Machine } from '../machine'
import { copy, fill, load, readByte, store } from '../memory/access'
import { NULL } from '../memory/memory'
import { Kind } from '../memory/pages'
import { undefinedBehaviour, wellDefined } from '../outcome'
import { reading, writing } from '../promises/guard'
import { bytesAt, readText, type Builtins, type Call, type Result } from './call'
import { allocate } from './heap'
import { staticOf } from './process'

/** Writes a string and its end, and gives where that end is. */
export function writeText(m: Machine, to: Pointer, text: string): Pointer {
  const address = Number(to.address)
  writing(m, to, text.length + 1, 1, () => {
    m.memory.pages.mark(address, text.length + 1, Kind.Plain)
    m.memory.pages.bytes.write(`${text}\0`, address, 'latin1')
  })
  return to.plus(text.length)
}

/** `memcpy` and `memmove`, as functions and as intrinsics. */
export function copyBytes(call: Call, mayOverlap: boolean): Result {
  const size = call.size(2)
  if (size === 0) return call.args[0]
  const [to, from] = [call.pointer(0), call.pointer(1)]
  const distance = Math.abs(Number(to.address - from.address))
  for (const pointer of [to, from]) call.m.memory.check(pointer, size, 1, pointer === to ? 'writes' : 'reads')
  if (!mayOverlap && distance !== 0 && distance < size)
    undefinedBehaviour('the source and the destination of memcpy overlap')
  copy(call.m, to, from, size)
  return to
}

export function setBytes(call: Call): Result {
  const { m, args } = call
  const size = call.size(2)
  if (size === 0) return args[0]
  fill(
    m,
    call.pointer(0),
    m.strictly([args[1] as Lane], (byte) => BigInt.asIntN(8, byte)),
    size,
  )
  return args[0]
}

function compareBytes(call: Call): Result {
  const { m } = call
  const size = call.size(2)
  m.memory.pages.effort += size
  for (const position of size > 0 ? [0, 1] : []) {
    const poison = reading(m, call.pointer(position), size)
    if (poison) return poison
  }
  const [left, right] = [call.size(0), call.size(1)]
  for (let at = 0; at < size; at++) {
    const [a, b] = [readByte(m, left + at), readByte(m, right + at)]
    if (a instanceof Poison) return m.pass(a)
    if (b instanceof Poison) return m.pass(b)
    if (a !== b) return a - b
  }
  return 0
}

function compareText(call: Call, longest: number, fold = (byte: number): number => byte): number {
  const [left, right] = [0, 1].map((position) => bytesAt(call.m, call.pointer(position)))
  for (let at = 0; at < longest; at++) {
    const [a, b] = [fold(left(at)), fold(right(at))]
    if (a !== b || a === 0) return a - b
  }
  return 0
}

const lower = (byte: number): number => (byte >= 65 && byte <= 90 ? byte + 32 : byte)
const byteOf = (call: Call, position: number): number => Number(call.integer(position) & 0xffn)
const found = (call: Call, index: number): Pointer => (index < 0 ? NULL : call.pointer(0).plus(index))
const endOf = (call: Call): Pointer => call.pointer(0).plus(call.text(0).length)

/** How many characters at the start are in the set, or not in it. */
function span(m: Machine, text: Pointer, set: string, isIn: boolean): number {
  const byte = bytesAt(m, text)
  let length = 0
  while (byte(length) !== 0 && set.includes(String.fromCharCode(byte(length))) === isIn) length++
  return length
}

function spanEnd(call: Call, set: string): Pointer {
  const length = span(call.m, call.pointer(0), set, false)
  return found(call, bytesAt(call.m, call.pointer(0))(length) !== 0 || set === '\0' ? length : -1)
}

/** `place` holds where the last call left off. */
function nextToken(call: Call, place: Pointer): Pointer {
  const { m } = call
  const delimiters = call.text(1)
  const from =
    call.pointer(0).address === 0n
      ? (wellDefined(load(m, call.type(0), place), 'the saved place') as Pointer)
      : call.pointer(0)
  const start = from.plus(span(m, from, delimiters, true))
  const end = start.plus(span(m, start, delimiters, false))
  const isLast = bytesAt(m, end)(0) === 0
  if (!isLast) fill(m, end, 0n, 1)
  store(m, call.type(0), place, isLast ? end : end.plus(1))
  return start.address === end.address ? NULL : start
}

function written(call: Call, to: Pointer, text: string): Pointer {
  writeText(call.m, to, text)
  return call.pointer(0)
}

export function duplicate(m: Machine, text: string): Pointer {
  return writeText(m, allocate(m, text.length + 1), text).plus(-text.length)
}

export const STRINGS: Builtins = {
  memcpy: (call) => copyBytes(call, false),
  memmove: (call) => copyBytes(call, true),
  memset: setBytes,
  bzero: (call) => fill(call.m, call.pointer(0), 0n, call.size(1)),
  memcmp: compareBytes,
  bcmp: compareBytes,
  memchr: (call) => {
    const { length } = readText(call.m, call.pointer(0), call.size(2), byteOf(call, 1))
    return found(call, length < call.size(2) ? length : -1)
  },
  strlen: (call) => call.text(0).length,
  strnlen: (call) => call.text(0, call.size(1)).length,
  strcmp: (call) => compareText(call, Infinity),
  strcoll: (call) => compareText(call, Infinity),
  strncmp: (call) => compareText(call, call.size(2)),
  strcasecmp: (call) => compareText(call, Infinity, lower),
  strncasecmp: (call) => compareText(call, call.size(2), lower),
  strchr: (call) => spanEnd(call, String.fromCharCode(byteOf(call, 1))),
  strrchr: (call) => found(call, `${call.text(0)}\0`.lastIndexOf(String.fromCharCode(byteOf(call, 1)))),
  strstr: (call) => found(call, call.text(0).indexOf(call.text(1))),
  strpbrk: (call) => spanEnd(call, call.text(1)),
  strtok: (call) =>
    nextToken(
      call,
      staticOf(call.m, "strtok's place", call.type(0), () => NULL),
    ),
  strtok_r: (call) => nextToken(call, call.pointer(2)),
  strspn: (call) => span(call.m, call.pointer(0), call.text(1), true),
  strcspn: (call) => span(call.m, call.pointer(0), call.text(1), false),
  strcpy: (call) => written(call, call.pointer(0), call.text(1)),
  stpcpy: (call) => writeText(call.m, call.pointer(0), call.text(1)),
  strcat: (call) => written(call, endOf(call), call.text(1)),
  strncat: (call) => written(call, endOf(call), call.text(1, call.size(2))),
  strncpy: (call) => {
    const { length } = call.text(1, call.size(2))
    copy(call.m, call.pointer(0), call.pointer(1), length)
    fill(call.m, call.pointer(0).plus(length), 0n, call.size(2) - length)
    return call.pointer(0)
  },
  strdup: (call) => duplicate(call.m, call.text(0)),
  strndup: (call) => duplicate(call.m, call.text(0, call.size(1))),
}
