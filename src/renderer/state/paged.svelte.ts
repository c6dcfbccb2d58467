import type { Page } from '../../shared/model/timeline'
import { query } from './query.svelte'

const STRIDE = 150

export interface PagedList<Row> {
  /** Undefined until the first answer. */
  readonly total: number | undefined
  readonly error: string | null
  /** Undefined while the row is on its way. */
  at(index: number): Row | undefined
  /** Searches only the rows at hand. */
  indexOf(test: (row: Row) => boolean): number | undefined
  /** Fetches the row if it is not at hand. */
  get(index: number): Promise<Row | undefined>
  scrolledTo(index: number): void
}

/** A long list of the engine's, of which only the rows around the visible ones are held. */
export function pagedList<Argument extends object, Row>(
  argument: () => Argument | null,
  ask: (argument: Argument & { offset: number; limit: number }) => Promise<Page<Row>>,
  live: true | (() => number) = true,
): PagedList<Row> {
  let offset = $state(0)
  const page = query(
    () => {
      const wanted = argument()
      return wanted && { ...wanted, offset, limit: 3 * STRIDE }
    },
    ask,
    { live },
  )
  // The rows of an earlier argument must not be acted on.
  const isFresh = (): boolean => JSON.stringify({ ...page.argument, ...argument() }) === JSON.stringify(page.argument)
  const at = (index: number): Row | undefined => page.value?.rows[index - (page.argument?.offset ?? 0)]

  return {
    get total() {
      return page.value?.total
    },
    get error() {
      return page.error
    },
    at,
    indexOf(test) {
      const index = page.value?.rows.findIndex(test) ?? -1
      return index < 0 ? undefined : index + (page.argument?.offset ?? 0)
    },
    async get(index) {
      const wanted = argument()
      if (isFresh() && at(index)) return at(index)
      return wanted ? (await ask({ ...wanted, offset: index, limit: 1 })).rows[0] : undefined
    },
    scrolledTo(index) {
      offset = Math.max(0, Math.floor(index / STRIDE) - 1) * STRIDE
    },
  }
}
