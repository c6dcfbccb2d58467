/** Running the recorded command again, for what an outline lacks. */
import { SvelteSet } from 'svelte/reactivity'
import { messageOf } from '../../shared/message-of'
import { MADE_ELSEWHERE } from '../../shared/model/recording'
import { messages } from '../state/messages.svelte'
import { selection } from '../state/selection.svelte'
import { status } from '../state/status.svelte'
import { recorded } from './recorded.svelte'

/** A function that the user only passes on the way through the list is not worth a compile. */
const REST_MS = 500

type Wanted = { names: string[] } | { filter: string }

/** The functions that have been asked for by name and are on their way. */
export const awaited = new SvelteSet<string>()

const tried = new SvelteSet<string>()

/** Asks the user, if the command came from elsewhere. */
export async function mayRerun(): Promise<boolean> {
  return recorded.facts?.trusted !== false || window.irscope.trustCommand()
}

/** Only the engine can tell whether work takes a rerun. It refuses one that lacks consent, which is then asked for. */
export async function withConsent<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    if (messageOf(error).startsWith(MADE_ELSEWHERE) && (await window.irscope.trustCommand())) return work()
    throw error
  }
}

/** Gives false if the user does not let the command run. */
export async function fetchDumps(wanted: Wanted): Promise<boolean> {
  if (!(await mayRerun())) return false
  const names = 'names' in wanted ? wanted.names : []
  for (const name of names) for (const set of [awaited, tried]) set.add(name)
  try {
    await window.irscope.fetchFunctions(wanted)
    return true
  } finally {
    for (const name of names) awaited.delete(name)
  }
}

export const fetchFunctions = (wanted: Wanted): Promise<void> => messages.attempt(() => fetchDumps(wanted))

export const fetchRemarks = (): Promise<void> =>
  messages.attempt(async () => (await mayRerun()) && window.irscope.fetchRemarks())

/**
 * Fetches the open function, in place of one that was only fetched because it was open. After a Cancel or an error it
 * is not tried again unasked.
 */
export function fetchOnOpening(): void {
  tried.clear()
  let unasked = $state<string | null>(null)

  const wanted = $derived.by(() => {
    const { facts } = recorded
    const name = selection.position?.function
    const isFree = !status.job || (unasked !== null && awaited.size === 1)
    const mayStart = facts?.trusted && facts.outcome !== null && facts.outcome !== 'cancelled' && isFree
    return mayStart && name !== undefined && recorded.lacks(name) && !tried.has(name) ? name : null
  })

  async function fetch(name: string): Promise<void> {
    const left = unasked
    unasked = name
    if (left !== null) {
      await window.irscope.cancel()
      tried.delete(left)
    }
    await fetchDumps({ names: [name] }).finally(() => unasked === name && (unasked = null))
  }

  $effect(() => {
    const name = wanted
    if (name === null) return
    const timer = setTimeout(() => void fetch(name).catch(messages.fail), REST_MS)
    return () => clearTimeout(timer)
  })
}
