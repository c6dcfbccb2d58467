/** Module flags, and the other named lists that LLVM reads. */
import { counted } from '../../../shared/display/format'
import { isNode, type Value } from '../../ir/value'
import { type Checker } from './checker'
import { integerIn, isAbsent, isString, isUnread, itemsOf, namedNodes, stringIn } from './nodes'

const enum Behaviour {
  Error = 1,
  Require = 3,
  Append = 5,
  AppendUnique = 6,
  Max = 7,
  Min = 8,
}

export function checkNamedMetadata(check: Checker): void {
  for (const name of ['llvm.ident', 'llvm.commandline']) {
    eachNode(check, name, (node, items) => {
      if (items.length !== 1 || !isString(items[0])) {
        check.error`${check.name(node)} is in !${name}, so it must hold one string`
      }
    })
  }
  const flags = new Map<string, Value>()
  eachNode(check, 'llvm.module.flags', (_, items) => checkFlag(check, items, flags))
  eachNode(check, 'llvm.module.flags', (_, [behaviour, , requirement]) => {
    const [key, value] = itemsOf(check, requirement)
    const name = stringIn(check, key)
    if (Number(integerIn(check, behaviour)) !== Behaviour.Require || name === null || check.module.damaged) return
    const found = flags.get(name)
    if (!found) check.error`this flag requires the flag "${name}", which the module lacks`
    else if (found !== value && !isNode(found)) {
      check.error`this flag requires "${name}" to be ${check.name(value)}, not ${check.name(found)}`
    }
  })
}

function eachNode(check: Checker, name: string, visit: (node: Value, items: Value[]) => void): void {
  for (const node of namedNodes(check, name)) {
    check.offset = check.module.metadata.offset(node)
    if (!isUnread(check, node)) visit(node, itemsOf(check, node))
  }
}

function checkFlag(check: Checker, items: Value[], flags: Map<string, Value>): void {
  if (items.length !== 3) {
    return check.error`a module flag needs a behaviour, a name and a value, not ${counted(items.length, 'operand')}`
  }
  const behaviour: Behaviour = Number(integerIn(check, items[0]))
  const name = stringIn(check, items[1])
  const value = items[2]
  if (behaviour < Behaviour.Error || behaviour > Behaviour.Min) {
    return check.error`the behaviour of a module flag must be from 1 to 8, not ${check.name(items[0])}`
  }
  if (name === null) return check.error`the name of a module flag must be a string, not ${check.name(items[1])}`
  if (behaviour !== Behaviour.Require) {
    if (flags.has(name)) check.error`the module flag "${name}" is set twice`
    flags.set(name, value)
  }
  const need = isUnread(check, value) ? null : valueNeed(check, behaviour, name, value)
  if (need) check.error`the module flag "${name}" needs ${need}, not ${check.name(value)}`
  if (name === 'Linker Options' && namedNodes(check, 'llvm.linker.options').length === 0) {
    check.error`linker options belong in !llvm.linker.options, not in a module flag`
  }
}

function valueNeed(check: Checker, behaviour: Behaviour, name: string, value: Value): string | null {
  const integer = integerIn(check, value)
  const items = itemsOf(check, value)
  if (behaviour === Behaviour.Require) {
    return items.length === 2 && isString(items[0]) ? null : 'a pair of a name and a value'
  }
  if (behaviour === Behaviour.Min && (integer === null || integer < 0n)) return 'an integer that is not negative'
  if (behaviour === Behaviour.Max || name === 'wchar_size' || name === 'SemanticInterposition') {
    return integer === null ? 'an integer' : null
  }
  if ((behaviour === Behaviour.Append || behaviour === Behaviour.AppendUnique) && !isNode(value)) return 'a list'
  if (name === 'CG Profile' && !items.every((edge) => isCallEdge(check, edge))) {
    return 'a list of caller, callee and count'
  }
  return null
}

function isCallEdge(check: Checker, edge: Value): boolean {
  const items = itemsOf(check, edge)
  const isFunction = (item: Value): boolean => isAbsent(item) || check.module.typeOf(item).kind === 'pointer'
  return (
    isUnread(check, edge) ||
    (items.length === 3 && items.slice(0, 2).every(isFunction) && integerIn(check, items[2]) !== null)
  )
}
