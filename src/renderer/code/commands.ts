import { WHOLE_MODULE } from '../../shared/api/reading'
import { nameIn, spell, symbolOf } from '../../shared/display/names'
import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'
import { hasFunction, selection } from '../state/selection.svelte'
import { delegate, toggle, type Command } from '../workbench/command'
import { copyText } from '../workbench/files'

/** The file opens at the function. */
function toggleFile(): Promise<void> {
  const { position, text } = selection
  const isShown = panes.view === 'Code' && text
  panes.view = 'Code'
  return messages.attempt(async () => {
    if (isShown || !position) return selection.showText(undefined)
    const at = { function: WHOLE_MODULE, step: 0, rewrite: null }
    const found = await window.irscope.definition({ at, name: spell('@', position.function), asText: true })
    selection.showText(found && 'line' in found ? found : { step: 0, line: 1 })
  })
}

/** The selected global, or else the function. */
function symbolAtHand(): string | undefined {
  const { target, position } = selection
  return typeof target === 'string' && target.startsWith('@')
    ? nameIn(target)
    : position
      ? symbolOf(position.function)
      : undefined
}

export const CODE = {
  file: {
    label: 'Show the file as written',
    keys: ['F'],
    run: toggleFile,
    enabled: hasFunction,
    checked: () => selection.text !== undefined,
  },
  explain: {
    label: 'Explain what is at the caret',
    keys: ['I'],
    run: delegate('explain'),
    enabled: () => panes.view === 'Code' || panes.view === 'Diff',
  },
  demangle: toggle('Demangle names', ['D'], panes, 'demangles'),
  wrap: toggle('Wrap long lines', ['Alt+Z'], panes, 'wrapsLines'),
  copyName: {
    label: 'Copy the raw name',
    keys: ['Ctrl+Shift+C'],
    run: () => copyText(symbolAtHand() ?? ''),
    enabled: () => symbolAtHand() !== undefined,
  },
  copyFunction: {
    label: 'Copy the function',
    keys: [],
    run: () =>
      selection.position && window.irscope.code(selection.position).then(({ text }) => copyText(text), messages.fail),
    enabled: hasFunction,
  },
} satisfies Record<string, Command>
