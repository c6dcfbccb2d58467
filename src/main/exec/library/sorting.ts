import type { Pointer } from '../datum'
import { copy } from '../memory/access'
import { NULL } from '../memory/memory'
import { wellDefined } from '../outcome'
import { Callback, type Builtins, type Call, type Reply } from './call'
import { allocate, release } from './heap'

/** Calls the comparison, which is the last argument. */
function compare(call: Call, a: Pointer, b: Pointer, then: (order: bigint) => Reply): Reply {
  const { types } = call.m.module
  const type = types.function(types.i32, [types.ptr, types.ptr])
  const callee = call.pointer(call.args.length - 1)
  return new Callback(callee, type, [a, b], (order) => then(wellDefined(order ?? 0n, 'the order') as bigint))
}

/** A stable merge sort, from runs of one upwards. */
function qsort(call: Call): Reply {
  const { m } = call
  const [count, size] = [call.size(1), call.size(2)]
  if (count < 2) return
  const base = call.pointer(0)
  m.memory.check(base, count * size, 1, 'writes')
  const spare = allocate(m, count * size)
  const at = (index: number): Pointer => base.plus(index * size)
  /** Merges the runs of `width` from `start`, of which all before `left` and `right` is in `spare`. */
  const merge = (width: number, start: number, left: number, right: number): Reply => {
    const [middle, end] = [start + width, Math.min(start + 2 * width, count)]
    const done = left - start + right - middle
    if (left < middle && right < end) {
      return compare(call, at(left), at(right), (order) => {
        copy(m, spare.plus(done * size), at(order > 0n ? right : left), size)
        return order > 0n ? merge(width, start, left, right + 1) : merge(width, start, left + 1, right)
      })
    }
    copy(m, at(start + done), at(left), (middle - left) * size)
    copy(m, at(start), spare, done * size)
    if (end + width < count) return merge(width, end, end, end + width)
    return 2 * width < count ? merge(2 * width, 0, 0, 2 * width) : release(m, spare)
  }
  return merge(1, 0, 0, 1)
}

function bsearch(call: Call, low = 0, high = call.size(2)): Reply {
  if (low >= high) return NULL
  const middle = Math.floor((low + high) / 2)
  const element = call.pointer(1).plus(middle * call.size(3))
  return compare(call, call.pointer(0), element, (order) => {
    if (order === 0n) return element
    return order < 0n ? bsearch(call, low, middle) : bsearch(call, middle + 1, high)
  })
}

export const SORTING: Builtins = { qsort, bsearch: (call) => bsearch(call) }
