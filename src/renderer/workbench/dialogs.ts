/** The dialogs, by the name that `panes.dialog` takes. Each is open while it is mounted. */
import type { Component } from 'svelte'
import SymbolPicker from '../find/SymbolPicker.svelte'
import NoteDialog from '../notes/NoteDialog.svelte'
import PipelineEditor from '../pipeline/PipelineEditor.svelte'
import PipelinePicker from '../pipeline/PipelinePicker.svelte'
import CompleteDialog from '../record/CompleteDialog.svelte'
import RecordDialog from '../record/RecordDialog.svelte'
import ToolsDialog from '../record/ToolsDialog.svelte'
import ReportDialog from '../report/ReportDialog.svelte'
import RunDialog from '../run/RunDialog.svelte'
import CulpritDialog from '../verdicts/CulpritDialog.svelte'
import KeysDialog from './KeysDialog.svelte'
import Palette from './Palette.svelte'

const dialogs = {
  pipeline: PipelineEditor,
  pick: PipelinePicker,
  record: RecordDialog,
  tools: ToolsDialog,
  complete: CompleteDialog,
  run: RunDialog,
  culprit: CulpritDialog,
  export: ReportDialog,
  keys: KeysDialog,
  palette: Palette,
  symbol: SymbolPicker,
  note: NoteDialog,
}

export type DialogName = keyof typeof dialogs

export const DIALOGS: Record<DialogName, Component<{ onclose: () => void }>> = dialogs
