/** The dialogs, by the name that `panes.dialog` takes. Each is open while it is mounted. */
import type { Component } from 'svelte'
import PipelineEditor from '../pipeline/PipelineEditor.svelte'
import PipelinePicker from '../pipeline/PipelinePicker.svelte'
import CompleteDialog from '../record/CompleteDialog.svelte'
import RecordDialog from '../record/RecordDialog.svelte'
import ToolsDialog from '../record/ToolsDialog.svelte'
import ExportDialog from './ExportDialog.svelte'
import KeysDialog from './KeysDialog.svelte'

const dialogs = {
  pipeline: PipelineEditor,
  pick: PipelinePicker,
  record: RecordDialog,
  tools: ToolsDialog,
  complete: CompleteDialog,
  export: ExportDialog,
  keys: KeysDialog,
}

export type DialogName = keyof typeof dialogs

export const DIALOGS: Record<DialogName, Component<{ onclose: () => void }>> = dialogs
