/** Reads a function's source map. A file is known by its name, since its index can change from step to step. */
import { appendTo } from '../../shared/group-by'
import type { SourceMap } from '../../shared/model/changes'

export interface SourceLine {
  file: string
  /** From 1. */
  line: number
}

/** The instructions of each line of a file, in the order of the code. */
export function idsByLine({ files, places }: SourceMap, file: string): Map<number, number[]> {
  const index = files.indexOf(file)
  const lines = new Map<number, number[]>()
  for (const { id, line } of places.filter((place) => place.file === index && place.line > 0)) {
    appendTo(lines, line, id)
  }
  return lines
}

/** A line cut in three, round the word or sign at a column. Columns count bytes, from 1; at 0 nothing is picked. */
export function cutAtColumn(text: string, column: number): [string, string, string] {
  if (column === 0) return [text, '', '']
  const start = new TextDecoder().decode(new TextEncoder().encode(text).subarray(0, column - 1)).length
  const end = start + (/^(\w+|\S)/.exec(text.slice(start))?.[0].length ?? 0)
  return [text.slice(0, start), text.slice(start, end), text.slice(end)]
}
