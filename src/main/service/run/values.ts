import { counted } from '../../../shared/display/format'
import type { RunValue } from '../../../shared/model/run'
import { findFlaw, flawName, Pointer, type Datum } from '../../exec/datum'
import type { Machine } from '../../exec/machine'
import { decode } from '../../exec/memory/access'
import { Life } from '../../exec/memory/allocation'
import { show } from '../../exec/show'
import type { Type } from '../../ir/types'

const LARGEST_SHOWN = 64

export function runValue({ memory }: Machine, type: Type, datum: Datum): RunValue {
  const flaw = findFlaw(datum)
  const value = { text: show(type, datum), flaw: flaw && flawName(flaw), pointee: null }
  if (!(datum instanceof Pointer)) return value
  const { serial, start, isOpaque, life } = memory.objectOf(datum)
  return isOpaque || life === Life.Released
    ? value
    : { ...value, pointee: { serial, start, offset: Number(datum.address) - start } }
}

/** The pointer that an `alloca` gives says nothing, so it is shown by what it points to. */
export function slotValue(m: Machine, pointerType: Type, pointer: Pointer): RunValue {
  const { type, size, start, life } = pointer.owner
  const value = runValue(m, pointerType, pointer)
  if (life !== Life.Live) return { ...value, text: '→ outside its lifetime' }
  if (!type || size > LARGEST_SHOWN || size !== m.layoutOf(type).size)
    return { ...value, text: `→ ${counted(size, 'byte')}` }
  const content = decode(m, type, start)
  return { ...value, text: `→ ${show(type, content).replace(/[^\s,[{<]+ \(undef\)/g, 'undef')}` }
}
