import { grouped, signed } from '../../shared/format'
import { markup, type Markup } from './markup'

/** A signed difference, or null for none. */
export function change(difference: number): Markup | null {
  if (difference === 0) return null
  return markup`<span class="${difference < 0 ? 'fewer' : 'more'}">${signed(difference)}</span>`
}

export const sizeText = (size: number | null): string => (size === null ? 'unknown' : grouped(size))

export function bar(value: number, largest: number): Markup {
  const width = ((100 * value) / Math.max(largest, 1)).toFixed(1)
  return markup`<svg class="bar" aria-hidden="true"><rect width="${width}%" height="100%" rx="2" /></svg>`
}
