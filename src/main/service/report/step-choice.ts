import type { History } from '../history/history'
import { stepNumber } from '../history/step-text'

/** The steps that the user asked for, written as `0, 7-12, last`. With none written, all. */
export class StepChoice {
  private readonly ranges: [first: number, last: number][]

  constructor(history: History, written: string) {
    const words = written.replace(/\s*-\s*/g, '-').match(/[^\s,]+/g) ?? []
    this.ranges = words.map((word) => {
      const [, from = word, to = from] = /^(\w+)-(\w+)$/.exec(word) ?? []
      const [first, last] = [stepNumber(history, from), stepNumber(history, to)]
      if (first > last) throw new Error(`the steps '${word}' run backwards; write ${last}-${first}`)
      return [first, last]
    })
  }

  get isAll(): boolean {
    return this.ranges.length === 0
  }

  /** Those named by themselves, which are shown even if they changed nothing. */
  get singles(): number[] {
    return this.ranges.flatMap(([first, last]) => (first === last ? first : []))
  }

  has(step: number): boolean {
    return this.isAll || this.ranges.some(([first, last]) => step >= first && step <= last)
  }

  /** In numbers. */
  text(): string | null {
    return this.isAll ? null : this.ranges.map((range) => [...new Set(range)].join('–')).join(', ')
  }
}
