import type { Pointer } from '../datum'
import type { Machine } from '../machine'
import { copy, fill, store } from '../memory/access'
import { isHeap, Life, type Allocation, type Region } from '../memory/allocation'
import { NULL, pointerTo } from '../memory/memory'
import { undefinedBehaviour } from '../outcome'
import { checkFree } from '../promises/guard'
import { Callback, type Builtin, type Builtins, type Call } from './call'

const MALLOC_ALIGN = 16

export function allocate(m: Machine, size: number, align = MALLOC_ALIGN, region: Region = 'free'): Pointer {
  if (!Number.isInteger(Math.log2(align))) undefinedBehaviour(`the alignment ${align} is not a power of two`)
  return pointerTo(m.memory.allocate(region, size, align, m.site ?? 'the heap'))
}

export function release(m: Machine, pointer: Pointer, region: Region = 'free'): void {
  if (pointer.address !== 0n) m.memory.free(blockAt(m, pointer, region), m.origin('freed here'))
}

function blockAt(m: Machine, pointer: Pointer, region: Region): Allocation {
  const block = m.memory.objectOf(pointer)
  if (!isHeap(block.region)) undefinedBehaviour(`it frees a pointer to ${block.name}, which is not on the heap`)
  if (block.life !== Life.Live) undefinedBehaviour(`it frees ${block.name} a second time`, null, block.freed)
  if (Number(pointer.address) !== block.start)
    undefinedBehaviour(`it frees a pointer that is not the start of ${block.name}`)
  if (block.region !== region) undefinedBehaviour(`it frees ${block.name} with ${region}, and must use ${block.region}`)
  checkFree(m, pointer, block)
  return block
}

function zeroed(m: Machine, size: number, align?: number): Pointer {
  const block = allocate(m, size, align)
  fill(m, block, 0n, size)
  return block
}

function reallocate(m: Machine, old: Pointer, size: number, align?: number): Pointer {
  if (old.address === 0n) return allocate(m, size, align)
  const block = blockAt(m, old, 'free')
  const moved = size === 0 ? NULL : allocate(m, size, align)
  copy(m, moved, old, Math.min(size, block.size))
  m.memory.free(block, m.origin('freed by a reallocation'))
  return moved
}

/**
 * A program may replace the plain forms of `new` and `delete`, and the others then call those. This calls the first of
 * `names` that the module defines, with the arguments at `positions`.
 */
function callReplacement({ m, args }: Call, names: string[], positions: number[]): Callback | undefined {
  const own = names.map((name) => m.module.findGlobal(name)).find((global) => global?.hasBody)
  if (!own) return
  const passed = positions.map((at) => args[at])
  return new Callback(m.globals.datumOf(own.value), own.valueType, passed, (result) => result ?? undefined)
}

/** Every form of `operator new` and `operator delete`, for 32-bit and 64-bit sizes. */
function operators(region: Region, make: string, destroy: string): [string, Builtin][] {
  return ['', 'St11align_val_t'].flatMap((aligned) => {
    const create =
      (size: string): Builtin =>
      (call) =>
        callReplacement(call, [make + size + aligned, `_Znw${size}${aligned}`], aligned ? [0, 1] : [0]) ??
        allocate(call.m, call.size(0), aligned ? call.size(1) : MALLOC_ALIGN, region)
    const free =
      (size: string): Builtin =>
      (call) =>
        callReplacement(call, [`${destroy}Pv${aligned}`, `_ZdlPv${aligned}`], aligned ? [0, size ? 2 : 1] : [0]) ??
        release(call.m, call.pointer(0), region)
    return ['', 'RKSt9nothrow_t'].flatMap((ending) => [
      ...['m', 'j'].map((size): [string, Builtin] => [make + size + aligned + ending, create(size)]),
      ...['', 'm', 'j'].map((size): [string, Builtin] => [`${destroy}Pv${size}${aligned}${ending}`, free(size)]),
    ])
  })
}

export const HEAP: Builtins = {
  malloc: (call) => allocate(call.m, call.size(0)),
  calloc: (call) => zeroed(call.m, call.size(0) * call.size(1)),
  realloc: (call) => reallocate(call.m, call.pointer(0), call.size(1)),
  aligned_alloc: (call) => allocate(call.m, call.size(1), call.size(0)),
  posix_memalign: (call) => {
    store(call.m, call.type(0), call.pointer(0), allocate(call.m, call.size(2), call.size(1)))
    return 0
  },
  free: (call) => release(call.m, call.pointer(0)),
  malloc_usable_size: (call) => call.m.memory.objectOf(call.pointer(0)).size,
  ...Object.fromEntries([...operators('delete', '_Znw', '_Zdl'), ...operators('delete[]', '_Zna', '_Zda')]),
  __rust_alloc: (call) => allocate(call.m, call.size(0), call.size(1)),
  __rust_alloc_zeroed: (call) => zeroed(call.m, call.size(0), call.size(1)),
  __rust_realloc: (call) => reallocate(call.m, call.pointer(0), call.size(3), call.size(2)),
  __rust_no_alloc_shim_is_unstable_v2: () => {},
  __rust_dealloc: (call) => release(call.m, call.pointer(0)),
}
