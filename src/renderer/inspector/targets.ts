import type { Target } from '../../shared/api'
import type { ValueRef } from '../../shared/model/timeline'

const SYMBOL = /^[@%!]([-\w$.]+|"[^"]*")$/

/** What a click on the value selects; null for a constant. */
export const targetOf = ({ id, text }: ValueRef): Target | null =>
  id || (SYMBOL.test(text) && !text.startsWith('!"') ? text : null)
