import type { Clock } from './clock'

export interface Proof {
  isComplete: boolean
  bound: number | null
  suspect: (string | null)[] | null
  note: string
}

export async function prove(_task: unknown, clock: Clock): Promise<Proof> {
  await clock.breathe()
  return { isComplete: false, bound: null, suspect: null, note: 'There is no proof.' }
}
