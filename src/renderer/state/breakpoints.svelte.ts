import type { Breakpoint } from '../../shared/api'

export interface ListedBreakpoint {
  breakpoint: Breakpoint
  /** What it watches: a pass, a rule, or a value as IR spells it. */
  label: string
  enabled: boolean
}

export const breakpointOn = (on: 'pass' | 'rule', name: string): Breakpoint =>
  on === 'pass' ? { on, pass: name } : { on, rule: name }

function keyOf(breakpoint: Breakpoint): string {
  if (breakpoint.on === 'value') return `value ${breakpoint.id} ${breakpoint.function}`
  return breakpoint.on === 'pass' ? `pass ${breakpoint.pass}` : `rule ${breakpoint.rule}`
}

class Breakpoints {
  all = $state.raw<ListedBreakpoint[]>([])
  readonly enabled = $derived(this.all.filter((listed) => listed.enabled).map((listed) => listed.breakpoint))

  has(breakpoint: Breakpoint): boolean {
    return this.all.some((listed) => keyOf(listed.breakpoint) === keyOf(breakpoint))
  }

  toggle(breakpoint: Breakpoint, label: string): void {
    this.all = this.has(breakpoint)
      ? this.all.filter((listed) => keyOf(listed.breakpoint) !== keyOf(breakpoint))
      : [...this.all, { breakpoint, label, enabled: true }]
  }

  enable(index: number, enabled: boolean): void {
    this.all = this.all.with(index, { ...this.all[index], enabled })
  }

  /** Ids belong to one document, while passes and rules are the same in the next. */
  forgetValues(): void {
    this.all = this.all.filter(({ breakpoint }) => breakpoint.on !== 'value')
  }
}

export const breakpoints = new Breakpoints()
