import type { DiffOptions } from '../../../shared/api/changes'
import { readInput } from '../input'
import { filePair, type Pair } from './parts'

export async function readPair(paths: [string, string], options: DiffOptions): Promise<Pair> {
  if (paths.every((path) => path === '-')) throw new Error('only one of the two files can be standard input')
  return filePair([await readInput(paths[0]), await readInput(paths[1])], options)
}
