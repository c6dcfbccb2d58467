import type { RunValue } from '../../../shared/run'
import { findFlaw, flawName, Pointer, type Datum } from '../../exec/datum'
import type { Machine } from '../../exec/machine'
import { Life } from '../../exec/memory/allocation'
import { show } from '../../exec/show'
import type { Type } from '../../ir/types'

export function runValue({ memory }: Machine, type: Type, datum: Datum): RunValue {
  const flaw = findFlaw(datum)
  const value = { text: show(type, datum), flaw: flaw && flawName(flaw), pointee: null }
  if (!(datum instanceof Pointer)) return value
  const { serial, start, isOpaque, life } = memory.objectOf(datum)
  return isOpaque || life === Life.Released
    ? value
    : { ...value, pointee: { serial, start, offset: Number(datum.address) - start } }
}
