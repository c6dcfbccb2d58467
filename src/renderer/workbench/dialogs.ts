/** The dialogs, by the name that `panes.dialog` takes. Each is open while it is mounted. */
import type { Component } from 'svelte'
import type { OpenDocument } from '../../shared/timeline'
import PipelineEditor from '../pipeline/PipelineEditor.svelte'
import ExportDialog from './ExportDialog.svelte'
import KeysDialog from './KeysDialog.svelte'

const dialogs = {
  pipeline: PipelineEditor,
  export: ExportDialog,
  keys: KeysDialog,
}

export type DialogName = keyof typeof dialogs

export const DIALOGS: Record<DialogName, Component<{ document: OpenDocument; onclose: () => void }>> = dialogs
