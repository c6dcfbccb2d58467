import { status } from '../state/status.svelte'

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
  /** Set if it also works while no file is open. */
  withoutFile?: true
}

export const isEnabled = (command: Command): boolean =>
  (command.withoutFile ?? status.document !== null) && (command.enabled?.() ?? true)

/** A command that turns something on and off. */
export function toggle<Key extends string>(
  label: string,
  keys: string[],
  owner: Record<Key, boolean>,
  key: Key,
): Command {
  return { label, keys, run: () => (owner[key] = !owner[key]), checked: () => owner[key] }
}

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

export const tooltipOf = ({ label, keys }: Command): string =>
  keys.length > 0 ? `${label} (${keys.join(' or ')})` : label
