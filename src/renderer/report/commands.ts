import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'
import { pipeline } from '../state/pipeline.svelte'
import { selection } from '../state/selection.svelte'
import type { Command } from '../workbench/command'
import { saveFile } from '../workbench/files'

const saveFunction = (): Promise<void> =>
  messages.attempt(async () => {
    if (!selection.position) return
    const { function: name, step } = selection.position
    const ending = pipeline.current?.form === 'machine' ? 'mir' : 'll'
    await saveFile(`${name}.step-${step}.${ending}`, await window.irscope.functionFile({ function: name, step }))
  })

export const REPORTING = {
  'export-report': { label: 'Export a report…', keys: ['Ctrl+E'], run: () => (panes.dialog = 'export') },
  'save-function': {
    label: 'Save this function at this step…',
    keys: [],
    run: saveFunction,
    enabled: () => Boolean(selection.position?.function) && (pipeline.current?.form ?? 'missing') !== 'missing',
  },
} satisfies Record<string, Command>
