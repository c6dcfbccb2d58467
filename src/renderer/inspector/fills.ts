const SERIES = 6

/** A fill that differs from those of its neighbours in a picture. */
export const fillOf = (index: number): string => `var(--series-${(index % SERIES) + 1})`

export const PADDING_FILL =
  'repeating-linear-gradient(135deg, var(--border-strong) 0 1px, transparent 1px calc(4px * sqrt(2)))'
