/** How the user wants graphs drawn. It outlives their tabs. */
class GraphSettings {
  changes = $state(true)
  /** Of the use-def graph. */
  byBlock = $state(false)
  /** Of the CFG. */
  dominators = $state(false)
  namesOnly = $state(false)
}

export const settings = new GraphSettings()
