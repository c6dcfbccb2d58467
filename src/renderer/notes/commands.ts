import type { Note } from '../../shared/api/notes'
import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'
import { hasFunction, selection } from '../state/selection.svelte'
import type { Command } from '../workbench/command'
import { notes } from './notes.svelte'

export const addNote = (text: string): Promise<void> =>
  messages.attempt(async () => {
    if (selection.position) await window.irscope.addNote({ at: selection.position, local: notes.local, text })
  })

export const removeNote = ({ id }: Note): Promise<void> => messages.attempt(() => window.irscope.removeNote(id))

export function editNote(note: Note | undefined): void {
  notes.edited = note
  panes.dialog = 'note'
}

/** One key must not throw away what the user wrote, so a note with text opens instead. */
export function dismiss(note: Note): void {
  if (note.text) editNote(note)
  else void removeNote(note)
}

export function showNote(note: Note): void {
  if (note.stale) messages.say('The pipeline has run again since, and this place is no longer as it was.')
  else selection.go(note.at, note.local)
}

function visit(direction: 1 | -1): void {
  const { valid, here } = notes
  const from = here ? valid.indexOf(here) : direction > 0 ? -1 : 0
  showNote(valid[(from + direction + valid.length) % valid.length])
}

const hasNotes = (): boolean => notes.valid.length > 0

export const NOTES = {
  bookmark: {
    label: 'Bookmark this instruction or step',
    keys: ['K'],
    run: () => (notes.here ? dismiss(notes.here) : addNote('')),
    enabled: hasFunction,
    checked: () => notes.here !== undefined,
  },
  note: { label: 'Write a note…', keys: ['Shift+K'], run: () => editNote(notes.here), enabled: hasFunction },
  nextNote: { label: 'Next bookmark', keys: ['J'], run: () => visit(1), enabled: hasNotes },
  previousNote: { label: 'Previous bookmark', keys: ['Shift+J'], run: () => visit(-1), enabled: hasNotes },
} satisfies Record<string, Command>
