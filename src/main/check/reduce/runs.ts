/** Below this, halving costs more tests than it saves. */
const SMALLEST_RUN = 4

/**
 * Tries to take runs of items out of a list: all of it, then halves, and so on down to single items. It goes from the
 * end, so that a run that has gone moves no item that is still to be tried. `count` gives the present length.
 */
export async function cutRuns(
  count: () => number,
  attempt: (from: number, to: number) => Promise<void>,
  longest = Infinity,
): Promise<void> {
  for (
    let size = Math.min(count(), longest);
    size > 0;
    size = size < 2 * SMALLEST_RUN ? Number(size > 1) : Math.ceil(size / 2)
  ) {
    for (let to = count(); to > 0;) {
      const from = Math.max(to - size, 0)
      await attempt(from, to)
      to = Math.min(from, count())
    }
  }
}

/** The fewest of the items that pass the test, as far as taking out runs can tell. */
export async function fewest<Item>(
  items: readonly Item[],
  passes: (items: readonly Item[]) => Promise<boolean>,
): Promise<readonly Item[]> {
  await cutRuns(
    () => items.length,
    async (from, to) => {
      const rest = items.toSpliced(from, to - from)
      if (await passes(rest)) items = rest
    },
  )
  return items
}
