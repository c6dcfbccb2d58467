/** The start and the end of a program, and the little that it can learn of its surroundings. */
import type { Global } from '../../ir/global'
import type { Type } from '../../ir/types'
import { Pointer, type Datum } from '../datum'
import type { Machine } from '../machine'
import { encode, fill, load, store } from '../memory/access'
import { NULL, pointerTo } from '../memory/memory'
import { Page } from '../memory/pages'
import { abort, Stop, type Outcome } from '../outcome'
import { checkWillReturn } from '../promises/calls'
import { Callback, type Builtins, type Call, type Reply } from './call'
import type { Thrown } from './exceptions'

/** A function to call at the end, and those to call after it. */
interface Handler {
  callee: Datum
  args: readonly Datum[]
  next: Handler | null
}

/** Replaced and never changed, so that a checkpoint shares it. */
export interface LibraryState {
  atExit: Handler | null
  /** The library's own variables and tables, made when they are first needed. */
  statics: Readonly<Record<string, Pointer>>
  random: number
  /** The C++ exceptions that exist, and those being handled, with the newest last. */
  thrown: readonly Thrown[]
  caught: readonly Pointer[]
}

export const FRESH_LIBRARY: LibraryState = { atExit: null, statics: {}, random: 1, thrown: [], caught: [] }

/** Calls the constructors and `entry`; after `main`, the handlers and destructors too. */
export function runProgram(m: Machine, entry: Global, args: readonly Datum[]): Reply {
  for (const callee of listed(m, 'llvm.global_dtors')) onExit(m, callee, [])
  const type = entry.valueType
  const constructors = listed(m, 'llvm.global_ctors')
  const from = (index: number): Reply => {
    if (index < constructors.length) return callVoid(m, constructors[index], [], () => from(index + 1))
    return new Callback(m.globals.datumOf(entry.value), type, args, (value) => {
      if (m.module.nameOf(entry) !== 'main') m.library = { ...m.library, atExit: null }
      return exit(m, { kind: 'returned', type: type.returnType, value })
    })
  }
  return from(0)
}

/** Calls a function that takes pointers and returns nothing. */
export function callVoid(m: Machine, callee: Datum, args: readonly Datum[], then: () => Reply): Callback {
  const { types } = m.module
  return new Callback(
    callee,
    types.function(
      types.void,
      args.map(() => types.ptr),
    ),
    args,
    then,
  )
}

export function staticOf(m: Machine, name: string, type: Type, make: () => Datum): Pointer {
  if (!Object.hasOwn(m.library.statics, name)) {
    const object = m.memory.allocate('global', m.layoutOf(type).size, 16, name)
    encode(m, type, object.start, make())
    m.library = { ...m.library, statics: { ...m.library.statics, [name]: pointerTo(object) } }
  }
  return m.library.statics[name]
}

export const errno = (m: Machine): Pointer => staticOf(m, 'errno', m.module.types.i32, () => 0n)

/** The functions of `@llvm.global_ctors` or `@llvm.global_dtors`, by rising priority. */
function listed(m: Machine, name: string): Datum[] {
  const initializer = m.module.findGlobal(name)?.initializer
  const entries = (initializer ? m.globals.datumOf(initializer) : []) as [bigint, Datum][]
  const present = entries.filter(([, callee]) => callee instanceof Pointer && callee.address !== 0n)
  return present.sort(([a], [b]) => Number(a - b)).map(([, callee]) => callee)
}

function onExit(m: Machine, callee: Datum, args: readonly Datum[]): number {
  m.library = { ...m.library, atExit: { callee, args, next: m.library.atExit } }
  return 0
}

function exit(m: Machine, outcome: Outcome): Reply {
  const handler = m.library.atExit
  if (!handler) throw new Stop(outcome)
  m.library = { ...m.library, atExit: handler.next }
  return callVoid(m, handler.callee, handler.args, () => exit(m, outcome))
}

function exited(call: Call): Outcome {
  checkWillReturn(call.m, 'the program exits')
  return { kind: 'exited', status: Number(call.integer(0)), message: '' }
}

function exitAtOnce(call: Call): never {
  throw new Stop(exited(call))
}

function clearWords(call: Call, position: number, count: number): number {
  fill(call.m, call.pointer(position), 0n, count * call.m.layoutOf(call.type(position)).size)
  return 0
}

const ENOSYS = 38
const PAGE_SIZE_QUERY = 30n

const succeed = (): number => 0

/** With one thread, a lock is always free. */
const LOCKS = ['mutex', 'rwlock', 'spin'].flatMap((lock) =>
  ['init', 'destroy', 'lock', 'trylock', 'unlock', 'rdlock', 'wrlock'].map((verb) => `pthread_${lock}_${verb}`),
)

export const PROCESS: Builtins = {
  exit: (call) => exit(call.m, exited(call)),
  _exit: exitAtOnce,
  _Exit: exitAtOnce,
  abort: () => abort('the program called abort'),
  __assert_fail: (call) => abort(`an assertion failed at ${call.text(1)}:${call.integer(2)}: ${call.text(0)}`),
  atexit: (call) => onExit(call.m, call.pointer(0), []),
  __cxa_atexit: (call) => onExit(call.m, call.pointer(0), [call.pointer(1)]),
  __errno_location: ({ m }) => errno(m),
  getenv: () => NULL,
  ...Object.fromEntries(['getpid', 'gettid', 'pthread_self'].map((name) => [name, () => 1])),
  // No signal ever arrives, and no descriptor has any event.
  ...Object.fromEntries(['signal', 'sigaction', 'sigaltstack', 'poll'].map((name) => [name, succeed])),
  // The clock stands at zero, so that a replay sees the same.
  clock: () => 0,
  time: (call) => (call.pointer(0).address === 0n ? 0 : clearWords(call, 0, 1)),
  gettimeofday: (call) => clearWords(call, 0, 2),
  clock_gettime: (call) => clearWords(call, 1, 2),
  pthread_getattr_np: () => ENOSYS,
  sysconf: (call) => (call.integer(0) === PAGE_SIZE_QUERY ? Page.Size : -1),
  getrandom: (call) => {
    fill(call.m, call.pointer(0), 0n, call.size(1))
    return call.size(1)
  },
  srand: (call) => void (call.m.library = { ...call.m.library, random: Number(call.integer(0)) }),
  rand: ({ m }) =>
    (m.library = { ...m.library, random: (Math.imul(m.library.random, 1103515245) + 12345) | 0 }).random >>> 1,
  ...Object.fromEntries(LOCKS.map((name) => [name, succeed])),
  pthread_mutexattr_init: succeed,
  pthread_mutexattr_settype: succeed,
  pthread_mutexattr_destroy: succeed,
  pthread_once: (call) => {
    const { m } = call
    if (load(m, m.module.types.i32, call.pointer(0)) !== 0n) return 0
    store(m, m.module.types.i32, call.pointer(0), 1n)
    return callVoid(m, call.pointer(1), [], succeed)
  },
  __cxa_guard_acquire: (call) => load(call.m, call.m.module.types.i8, call.pointer(0)) === 0n,
  __cxa_guard_release: (call) => fill(call.m, call.pointer(0), 1n, 1),
  __cxa_guard_abort: succeed,
  __cxa_pure_virtual: () => abort('the program called a pure virtual function'),
  _ZNSt8ios_base4InitC1Ev: succeed,
  _ZNSt8ios_base4InitD1Ev: succeed,
}
