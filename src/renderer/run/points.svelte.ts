/** Breakpoints and watchpoints. A breakpoint can be set before a run, and follows its instruction from step to step. */
import type { RunPoints } from '../../shared/api/run'

export type RunBreakpoint = RunPoints['breakpoints'][number] & { label: string }
export type Watch = RunPoints['watches'][number] & { label: string }

class Points {
  breakpoints = $state.raw<RunBreakpoint[]>([])
  watches = $state.raw<Watch[]>([])
  /** For each breakpoint, why it cannot hold in this run. */
  problems = $state.raw<(string | null)[]>([])

  find(name: string, id: number): RunBreakpoint | undefined {
    return this.breakpoints.find((each) => each.function === name && each.id === id)
  }

  findWatch({ side, serial, address }: Watch): Watch | undefined {
    return this.watches.find((each) => each.side === side && each.serial === serial && each.address === address)
  }

  toggle(breakpoint: RunBreakpoint): Promise<void> {
    const old = this.find(breakpoint.function, breakpoint.id)
    this.breakpoints = old ? this.breakpoints.filter((each) => each !== old) : [...this.breakpoints, breakpoint]
    return this.send()
  }

  toggleWatch(watch: Watch): Promise<void> {
    const old = this.findWatch(watch)
    this.watches = old ? this.watches.filter((each) => each !== old) : [...this.watches, watch]
    return this.send()
  }

  setCondition(index: number, condition: string): Promise<void> {
    this.breakpoints = this.breakpoints.with(index, { ...this.breakpoints[index], condition })
    return this.send()
  }

  async send(): Promise<void> {
    this.problems = await window.irscope.runPoints({
      breakpoints: this.breakpoints.map(({ function: name, id, condition }) => ({ function: name, id, condition })),
      watches: this.watches.map(({ side, serial, address, size }) => ({ side, serial, address, size })),
    })
  }
}

export const points = new Points()
