import { readFileSync, statSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { messageOf } from '../../shared/message-of'
import { isRecording } from '../store/identify'
import { MAX_FILE_BYTES } from '../text/limits'
import { checkSize, decodeSource, hasLineOfIr, isBitcode } from '../text/source'
import { attemptTo } from './errors'

export interface Input {
  /** As given; `-` is standard input. */
  path: string
  /** What messages call it. */
  name: string
  /** The text to parse. */
  bytes: Buffer
  notices: string[]
}

const SOURCE_CODE = /\.(?:c|cc|cpp|cxx|h|hpp|m|mm|cu|rs)$/i
const NOT_IR =
  'this is source code, not IR; record the command that compiles it, with Record in the window or ' +
  '"irscope record --save NAME.irdb -- COMMAND"'

/** For a command that can say better what to do with a recording. */
export class RecordingGiven extends Error {}

/** Reads a `.ll` file, or bitcode through `llvm-dis`. */
export async function readInput(path: string): Promise<Input> {
  const name = path === '-' ? '<stdin>' : path
  const raw = path === '-' ? await buffer(process.stdin) : attemptTo(`read ${path}`, () => readFile(path))
  try {
    if (SOURCE_CODE.test(path) && !hasLineOfIr(raw.toString('latin1'))) throw new Error(NOT_IR)
    if (!isBitcode(raw)) return { path, name, bytes: decodeSource(raw), notices: [] }
    const { text, tool } = (await import('../llvm/disassemble')).disassemble(raw, MAX_FILE_BYTES)
    return { path, name, bytes: text, notices: [`This is bitcode, shown as ${tool} prints it.`] }
  } catch (error) {
    throw new Error(`${name}: ${messageOf(error)}`, { cause: error })
  }
}

export const isSavedRecording = (path: string): boolean =>
  path !== '-' && attemptTo(`read ${path}`, () => isRecording(path))

function readFile(path: string): Buffer {
  const stats = statSync(path)
  if (stats.isDirectory()) throw new Error(`cannot read ${path}: it is a folder`)
  try {
    checkSize(stats.size)
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error)}`, { cause: error })
  }
  if (isRecording(path)) {
    throw new RecordingGiven(`${path}: this is a recording, not IR; "irscope show ${path} --step last" prints its IR`)
  }
  return readFileSync(path)
}
