import { grouped } from '../../shared/display/format'
import type { SearchHit } from '../../shared/model/changes'

export const isEdge = ({ before, after }: SearchHit): boolean => before === 0 || after === 0

export function describeHit({ pass, before, after }: SearchHit): string {
  const times = (count: number): string => (count > 1 ? ` ×${grouped(count)}` : '')
  if (before === 0) return `${pass === 'input' ? 'is there' : 'appears'}${times(after)}`
  return after === 0 ? `disappears${times(before)}` : `${grouped(before)} → ${grouped(after)}`
}
