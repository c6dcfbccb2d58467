import { onTestFinished } from 'vitest'
import { findPasses } from '../main/passes/table'
import { StepChecker } from '../main/service/check/steps'
import { Document } from '../main/service/document'
import { finish } from '../main/service/work'
import { fileWith, scratchFolder } from './session'

export const quietTask = (signal = new AbortController().signal) => ({
  signal,
  scratch: scratchFolder(),
  onProgress: () => {},
})

/** For IR, after the built-in passes; or for a log. */
export async function checkerOn(text: string, passes: string[] = []) {
  const document = await Document.open(fileWith(text), scratchFolder())
  onTestFinished(() => document.close())
  finish(document.firstWork(findPasses(passes)) ?? document.load())
  const { history } = document
  return { document, history, checker: new StepChecker(history, null, quietTask()) }
}
