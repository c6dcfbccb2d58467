/** An action of the window. It is listed in the palette and in a menu, and can have keys and a button. */
export interface Command {
  label: string
  /** As `chordOf` spells them. Of the commands that share a key, the last enabled one runs. */
  keys: string[]
  run: () => unknown
  /** Reactive. */
  enabled?: () => boolean
  /** Reactive. For a switch: whether it is on. */
  checked?: () => boolean
}

export const isEnabled = (command: Command): boolean => command.enabled?.() ?? true

const provided = new Map<string, () => void>()

/** Lets a mounted component carry out a command. Gives the function that withdraws it. */
export function provide(name: string, run: () => void): () => void {
  provided.set(name, run)
  return () => {
    if (provided.get(name) === run) provided.delete(name)
  }
}

/** The `run` of a command that a component provides. */
export const delegate = (name: string) => (): void => provided.get(name)?.()
