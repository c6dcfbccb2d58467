import type { ReportOptions } from '../../shared/api'
import { recorded } from '../record/recorded.svelte'
import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'

export const chooseFile = (): Promise<void> => messages.attempt(() => window.irscope.chooseFile())

export const openRecent = (index: number): Promise<void> => messages.attempt(() => window.irscope.openRecent(index))

export const openDropped = (file: File): Promise<void> => messages.attempt(() => window.irscope.openDropped(file))

export const saveRecording = (): Promise<void> => write('Saved the recording', () => window.irscope.saveAs())

/** For an outline, it first offers to fetch more functions. */
export async function saveAs(): Promise<void> {
  if (recorded.isOutline) panes.dialog = 'complete'
  else await saveRecording()
}

export const exportReport = (options: ReportOptions): Promise<void> =>
  write('Wrote the report', () => window.irscope.exportReport(options))

/** Asks where to put it. `name` is the file name to suggest, with its ending. */
export const saveFile = (name: string, content: string | Uint8Array<ArrayBuffer>): Promise<void> =>
  write('Saved', () => window.irscope.saveFile({ name, content }))

export const copyText = (text: string): Promise<void> =>
  messages.attempt(async () => {
    await window.irscope.copyText(text)
    messages.say('Copied.')
  })

function write(done: string, askAndWrite: () => Promise<string | null>): Promise<void> {
  return messages.attempt(async () => {
    const path = await askAndWrite()
    if (path !== null) messages.say(`${done} to ${path}`)
  })
}
