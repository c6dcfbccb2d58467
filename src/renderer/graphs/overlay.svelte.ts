/** What another feature, such as the debugger, writes on the use-def graph and the CFG. */
export interface Overlay {
  /** It shows only on this function's graphs. */
  function: string
  /** By the id of a block, an instruction or an argument: a short text, such as a value or `×12`. */
  notes: ReadonlyMap<number, string>
  /** The edges to highlight, as `${fromId}>${toId}`: from block to block, or from a value to its user. */
  path: ReadonlySet<string>
}

class Overlays {
  /** Whether notes are to be expected. The graphs keep room for them, so that they cause no new layout as they come. */
  isOn = $state(false)
  current = $state.raw<Overlay | null>(null)
}

export const overlay = new Overlays()
