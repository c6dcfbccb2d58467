/** Commands as words, and which tool they start. */
import { basename } from 'node:path'
import { join, split } from 'shlex'
import type { ToolKind } from '../../shared/model/recording'

/** Quotes and backslashes are read as a shell reads them. Nothing is expanded. */
export const splitCommand = (text: string): string[] => split(text)

export const commandText = (words: readonly string[]): string => join(words)

/** By its file name, which may have a target before it and a version after: `aarch64-linux-gnu-clang++-19`. */
export function kindOf(path: string): ToolKind | null {
  const found = /(?:^|-)(opt|llc|clang|rustc)(?:\+\+)?(?:-\d[\d.]*)?(?:\.exe)?$/.exec(basename(path))
  return (found?.[1] as ToolKind | undefined) ?? null
}

/** For asking consent. Line breaks and direction marks could hide a part of a command. */
export const visible = (text: string): string =>
  text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`)
