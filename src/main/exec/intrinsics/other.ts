/** The intrinsics for memory, the stack and hints. */
import { isReachable } from '../contract'
import { laneWise } from '../context'
import { Pointer, Poison, type Known } from '../datum'
import type { Frame } from '../frame'
import type { Builtin, Builtins, Call } from '../library/call'
import { selectorOf } from '../library/exceptions'
import { copyBytes, setBytes } from '../library/strings'
import { load } from '../memory/access'
import { Life, NOWHERE, type Allocation } from '../memory/allocation'
import { NULL, pointerTo } from '../memory/memory'
import { abort, undefinedBehaviour, unsupported, wellDefined } from '../outcome'
import { addInvariant, endInvariant } from '../promises/invariants'
import { declaredScope } from '../promises/scopes'
import type { Site } from '../site'
import { copyList, startList } from '../varargs'

const nothing: Builtin = () => {}
const first: Builtin = ({ args }) => args[0]

/** Up to LLVM 21, a marker may name any pointer; only one to the start of a stack slot has an effect here. */
const lifetime =
  (change: (call: Call, slot: Allocation) => void): Builtin =>
  (call) => {
    const pointer = call.args.at(-1)
    if (!(pointer instanceof Pointer)) return
    const slot = pointer.owner
    if (slot.region === 'stack' && slot.life !== Life.Released && Number(pointer.address) === slot.start)
      change(call, slot)
  }

function assume(call: Call): void {
  const { m } = call
  if (call.integer(0) === 0n) undefinedBehaviour('it assumes a condition that is false')
  const { routine, inst, slots, types } = m.site as Site
  let position = 1
  for (const { tag, count } of routine.body.signature(inst).bundles) {
    const name = m.module.atoms.text(tag)
    const operand = (at: number): Known =>
      wellDefined(m.read(m.frame as Frame, slots[position + at], types[position + at]), `an operand of "${name}"`)
    if (name === 'noundef') operand(0)
    if (name === 'nonnull' && (operand(0) as Pointer).address === 0n)
      undefinedBehaviour('it assumes that null is "nonnull"')
    if (name === 'align') {
      const [align, offset] = [operand(1), count > 2 ? operand(2) : 0n] as bigint[]
      const isPowerOfTwo = align > 0n && (align & (align - 1n)) === 0n
      const address = (operand(0) as Pointer).address - offset
      if ((isPowerOfTwo ? address % align : address) !== 0n) {
        undefinedBehaviour(`it assumes an alignment of ${align} that the pointer does not have`)
      }
    }
    if (name === 'dereferenceable' && !isReachable(m, operand(0) as Pointer, operand(1) as bigint))
      undefinedBehaviour('it assumes that bytes are "dereferenceable" that lie in no live object')
    if (name === 'separate_storage') {
      const [a, b] = [0, 1].map((at) => (operand(at) as Pointer).owner)
      if (a === b && a !== NOWHERE) undefinedBehaviour(`it assumes "separate_storage" of two pointers into ${a.name}`)
    }
    position += count
  }
}

export const OTHER_INTRINSICS: Builtins = {
  memcpy: (call) => copyBytes(call, false),
  'memcpy.inline': (call) => copyBytes(call, false),
  memmove: (call) => copyBytes(call, true),
  memset: setBytes,
  'memset.inline': setBytes,
  'lifetime.start': lifetime(({ m }, slot) => m.memory.revive(slot)),
  'lifetime.end': lifetime(({ m }, slot) => m.memory.setLife(slot, Life.Dormant)),
  stacksave: ({ m }) => pointerTo(m.memory.top),
  stackrestore: (call) => {
    const { memory, frame } = call.m
    const { owner } = call.pointer(0)
    if (owner.region !== 'stack' || owner.life === Life.Released || owner.serial < (frame as Frame).mark.serial) {
      unsupported('@llvm.stackrestore to a place that this call did not save')
    }
    memory.popTo(owner)
  },
  va_start: (call) => startList(call.m, call.pointer(0), call.m.frame?.varargs ?? NULL),
  va_copy: (call) => copyList(call.m, call.pointer(0), call.pointer(1)),
  va_end: nothing,
  'eh.typeid.for': (call) => selectorOf(call.pointer(0)),
  'load.relative': (call) => {
    const offset = load(call.m, call.m.module.types.i32, call.pointer(0).plus(call.number(1)))
    if (offset instanceof Poison) return offset
    return call.pointer(0).address + (wellDefined(offset, 'the offset') as bigint)
  },
  ptrmask: (call) =>
    laneWise(call.args, (lanes) =>
      call.m.strictly<Known>(lanes, (pointer, mask) => {
        const { address, provenance } = pointer as Pointer
        const { bits } = call.type(1).scalar
        return new Pointer(address & ((mask as bigint) | (-1n << BigInt(bits))), provenance)
      }),
    ),
  assume,
  trap: () => abort('the program reached llvm.trap'),
  ubsantrap: () => abort('the program reached llvm.ubsantrap'),
  debugtrap: () => abort('the program reached llvm.debugtrap'),
  // What a compiler answers where it knows nothing.
  objectsize: (call) => (call.integer(1) === 0n ? -1n : 0n),
  'is.constant': () => false,
  'invariant.start': (call) => {
    addInvariant(call.m, call.pointer(1), call.size(0))
    return NULL
  },
  'invariant.end': (call) => endInvariant(call.m, call.pointer(2)),
  'experimental.noalias.scope.decl': ({ m }) => void m.log.scopes.set(declaredScope(m.site as Site), m.steps),
  ...Object.fromEntries([
    ...[
      'expect',
      'expect.with.probability',
      'threadlocal.address',
      'launder.invariant.group',
      'strip.invariant.group',
      'annotation',
      'ptr.annotation',
      'ssa.copy',
      'arithmetic.fence',
    ].map((name) => [name, first]),
    ...['donothing', 'sideeffect', 'prefetch', 'var.annotation', 'fake.use', 'pseudoprobe'].map((name) => [
      name,
      nothing,
    ]),
  ]),
}
