/** The exception classes of libstdc++. An object is a pointer to a vtable and, for most, a pointer to its message. */
import type { Pointer } from '../datum'
import type { Machine } from '../machine'
import { store } from '../memory/access'
import { NULL, pointerTo } from '../memory/memory'
import { readText, type Builtin, type Builtins, type Call, type Reply } from './call'
import { raise } from './exceptions'
import { allocate, release } from './heap'
import { staticOf } from './process'
import { formatted } from './stdio'
import { duplicate } from './strings'
import { pointerAt } from './type-info'

const WITH_MESSAGE = [
  'logic_error',
  'domain_error',
  'invalid_argument',
  'length_error',
  'out_of_range',
  'runtime_error',
  'range_error',
  'overflow_error',
  'underflow_error',
]
const WITHOUT_MESSAGE = ['bad_alloc', 'bad_array_new_length', 'bad_cast', 'bad_function_call']
const STRING = 'RKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE'

const mangled = (name: string): string => `St${name.length}${name}`

/** Stands for a function or for type information that the module need not declare. */
function symbol(m: Machine, region: 'function' | 'external', name: string): Pointer {
  return pointerTo(m.memory.allocate(region, 1, 1, `@${name}`))
}

/** The module's own, where it has one, since it may assume that an object points there. */
function vtableOf(m: Machine, name: string): Pointer {
  const { types } = m.module
  const own = m.module.findGlobal(`_ZTV${mangled(name)}`)
  if (own) return m.globals.datumOf(own.value) as Pointer
  const methods = ['_ZNSt11logic_errorD1Ev', '_ZNSt11logic_errorD0Ev', '_ZNKSt11logic_error4whatEv']
  return staticOf(m, `the vtable of std::${name}`, types.array(types.ptr, 5), () => [
    NULL,
    symbol(m, 'external', `_ZTI${mangled(name)}`),
    ...methods.map((method) => symbol(m, 'function', method)),
  ])
}

function construct(m: Machine, object: Pointer, name: string, message: string): void {
  const { ptr } = m.module.types
  const word = m.width(ptr) / 8
  store(m, ptr, object, vtableOf(m, name).plus(2 * word))
  store(m, ptr, object.plus(word), duplicate(m, message))
}

const messageOf = (call: Call, position: number): Pointer => pointerAt(call.m, call.pointer(position), 1)
const destroy = (call: Call): void => release(call.m, messageOf(call, 0))

function throwNew({ m }: Call, name: string, message: string): Reply {
  const object = allocate(m, m.width(m.module.types.ptr) / 4)
  construct(m, object, name, message)
  const [type, destructor] = [-1, 0].map((index) => pointerAt(m, pointerAt(m, object, 0), index))
  return raise(m, { object, type, destructor, adjusted: object, isInFlight: true })
}

const thrower = (name: string, ending: string): string => `_Z${mangled(`__throw_${name}`)}${ending}`

function membersOf(name: string): [string, Builtin][] {
  const made = (ending: string, text: (call: Call) => Pointer): [string, Builtin][] =>
    ['C1', 'C2'].map((kind) => [
      `_ZN${mangled(name)}${kind}E${ending}`,
      (call) => construct(call.m, call.pointer(0), name, readText(call.m, text(call))),
    ])
  return [
    ...made('PKc', (call) => call.pointer(1)),
    ...made(STRING, (call) => pointerAt(call.m, call.pointer(1), 0)),
    ...['RKS_', 'OS_'].flatMap((ending) => made(ending, (call) => messageOf(call, 1))),
    [`_ZN${mangled(name)}D0Ev`, (call) => (destroy(call), release(call.m, call.pointer(0), 'delete'))],
    [`_ZN${mangled(name)}D1Ev`, destroy],
    [`_ZN${mangled(name)}D2Ev`, destroy],
    [`_ZNK${mangled(name)}4whatEv`, (call) => messageOf(call, 0)],
    [thrower(name, 'PKc'), (call) => throwNew(call, name, call.text(0))],
  ]
}

export const STANDARD_ERRORS: Builtins = {
  ...Object.fromEntries(WITH_MESSAGE.flatMap(membersOf)),
  ...Object.fromEntries(
    WITHOUT_MESSAGE.map((name): [string, Builtin] => [
      thrower(name, 'v'),
      (call) => throwNew(call, name, name === 'bad_function_call' ? name : `std::${name}`),
    ]),
  ),
  [thrower('out_of_range_fmt', 'PKcz')]: (call) => throwNew(call, 'out_of_range', formatted(call, 0)),
}
