import type { RealPipeline } from '../../shared/model/recording'

/** How many stages at the start of an edited pipeline are as they ran, and so need not run again. */
export function unchangedStages(ran: string[], edited: string[]): number {
  const first = edited.findIndex((pass, stage) => pass !== ran[stage])
  return first < 0 ? edited.length : first
}

export function moved<Item>(items: Item[], from: number, to: number): Item[] {
  return items.toSpliced(from, 1).toSpliced(to, 0, items[from])
}

export const flagOf = (pipeline: RealPipeline): string =>
  'level' in pipeline ? `-${pipeline.level}` : `-passes=${pipeline.passes}`

/** People paste the whole flag, with a shell's quotes around it or around its value. */
export const typedPasses = (text: string): string => text.trim().replace(/^['"]?(-*passes=)?['"]?|['"]$/g, '')
