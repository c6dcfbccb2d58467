import { counted, grouped } from '../../shared/display/format'
import type { AlignedStep, FunctionVerdict } from '../../shared/model/changes'
import { passName } from '../timeline/labels'

export const passOf = ({ main, other }: AlignedStep): string => passName((main ?? other)?.pass ?? 'input')

export function tally(all: FunctionVerdict[]): string {
  const unknown = all.filter(({ verdict }) => verdict === 'unknown').length
  const differing = all.filter(({ verdict }) => verdict !== 'same').length - unknown
  return `${counted(all.length, 'function')}: ${grouped(differing)} different${unknown ? `, ${grouped(unknown)} not known` : ''}`
}

export function describeVerdict({ verdict, firstDifference }: FunctionVerdict): string {
  const pass = firstDifference ? passOf(firstDifference) : 'input'
  return {
    same: 'same',
    differs: `first differs at ${pass}`,
    rejoins: `differs at ${pass}, ends the same`,
    'only-main': 'only in A',
    'only-other': 'only in B',
    unknown: 'not known',
  }[verdict]
}

/**
 * The row for a step of the open document. Several rows share that step where only the other run moves: then it is
 * the one that was chosen, or else the one at which the step was taken.
 */
export function alignedRow(rows: AlignedStep[], step: number, chosen: AlignedStep | undefined): number {
  const picked = rows.findIndex(({ mainAt, otherAt }) => mainAt === chosen?.mainAt && otherAt === chosen.otherAt)
  if (picked >= 0 && chosen?.mainAt === step) return picked
  return Math.max(
    0,
    rows.findLastIndex(({ main }) => main !== null && main.step <= step),
  )
}
