/** Commands as words, and which tool they start. */
import { basename } from 'node:path'
import { join, split } from 'shlex'
import type { ToolKind } from '../../shared/recording'

/** Quotes and backslashes are read as a shell reads them. Nothing is expanded. */
export const splitCommand = (text: string): string[] => split(text)

export const commandText = (words: readonly string[]): string => join(words)

/** By its file name, which may have a target before it and a version after: `aarch64-linux-gnu-clang++-19`. */
export function kindOf(path: string): ToolKind | null {
  const found = /(?:^|-)(opt|llc|clang|rustc)(?:\+\+)?(?:-\d[\d.]*)?(?:\.exe)?$/.exec(basename(path))
  return (found?.[1] as ToolKind | undefined) ?? null
}

/** The words less those options that `takes` knows: it gives how many words an option has, or 0 to keep the word. */
export function without(words: readonly string[], takes: (word: string, next: string) => number): string[] {
  const kept: string[] = []
  for (let index = 0; index < words.length;) {
    const count = takes(words[index], words[index + 1] ?? '')
    if (count === 0) kept.push(words[index])
    index += count || 1
  }
  return kept
}

/** For `without`: the options whose name matches, as `-name value` or `-name=value`, with one dash or two. */
export function valued(names: string): (word: string) => number {
  const option = new RegExp(`^--?(?:${names})(=|$)`)
  return (word) => {
    const found = option.exec(word)
    return found ? (found[1] ? 1 : 2) : 0
  }
}
