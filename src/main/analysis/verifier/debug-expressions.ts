import { counted } from '../../../shared/display/format'
import type { Value } from '../../ir/value'
import { byWord, type Checker } from './checker'
import { itemsOf } from './nodes'

/** The operations that a `DIExpression` can hold, without `DW_OP_`, and how many arguments follow each. */
const ARGUMENTS = byWord({
  [`plus minus mul div mod or and xor not neg abs shl shr shra deref xderef lit0 dup over rot swap eq ne gt ge lt le
    push_object_address stack_value LLVM_implicit_pointer`]: 0,
  'constu consts plus_uconst deref_size regx LLVM_arg LLVM_tag_offset LLVM_entry_value': 1,
  'bregx LLVM_fragment LLVM_convert LLVM_extract_bits_sext LLVM_extract_bits_zext': 2,
})

/** DWARF's operations are numbered from here. */
const LOWEST_OPERATION = 3

/** What is wrong with a `DIExpression`, or null. */
export function expressionFault(check: Checker, node: Value): string | null {
  const items = itemsOf(check, node).map((item) => check.module.metadata.text(item) ?? '')
  for (let at = 0, next; at < items.length; at = next) {
    const text = items[at]
    const name = text.slice('DW_OP_'.length)
    // LLVM stops checking at a register, and an operation that is written as a number is not looked up.
    if (/^b?reg\d/.test(name) || Number(text) >= LOWEST_OPERATION) return null
    const count = ARGUMENTS.get(name)
    if (count === undefined) return `${text} is not an operation that a DIExpression can hold`
    next = at + count + 1
    if (next > items.length) return `${text} needs ${counted(count, 'argument')}`
    if (name === 'LLVM_fragment' && next < items.length) return `${text} must come last`
    if (name === 'stack_value' && next < items.length && items[next] !== 'DW_OP_LLVM_fragment') {
      return `only a fragment can follow ${text}`
    }
    if (name === 'swap' && items.length === 1) return `${text} needs two values to swap`
    if (name === 'LLVM_entry_value' && (items[at + 1] !== '1' || at !== (items[0] === 'DW_OP_LLVM_arg' ? 2 : 0))) {
      return `${text} must come first, with the argument 1`
    }
  }
  return null
}
