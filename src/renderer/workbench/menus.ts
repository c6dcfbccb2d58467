/** Every command, by menu and then by section. The keyboard, the native menus, the palette and the list of keys read it. */
import { BLAME } from '../blame/commands'
import { COMPARE } from '../compare/commands'
import { DIFF } from '../diff/commands'
import { CODE } from '../code/commands'
import { FINDING } from '../find/commands'
import { SORTING } from '../functions/commands'
import { GRAPH_EXPORTS, GRAPH_MOVES, GRAPH_OPTIONS } from '../graphs/commands'
import { NOTES } from '../notes/commands'
import { RECORDED, RECORDING } from '../record/commands'
import { REPORTING } from '../report/commands'
import { MOVING, RUNNING } from '../run/commands'
import { LISTING } from '../timeline/commands'
import { FAULT_FINDING, CHECKING } from '../verdicts/commands'
import type { Menus } from '../../shared/api/app'
import { CLOSING, HELP, LOOKS, OPENING, SAVING } from './app-commands'
import { isEnabled, type Command } from './command'
import { LOWER_PANES, PANES, READING, STEPPING } from './commands'
import { chordOf, isTyping } from './keys'

export const MENUS: Record<string, Record<string, Command>[]> = {
  File: [OPENING, RECORDING, SAVING, REPORTING, RECORDED, CLOSING],
  View: [PANES, LOWER_PANES, LOOKS],
  Go: [FINDING, READING, NOTES],
  Code: [CODE, SORTING],
  Passes: [STEPPING, LISTING],
  Changes: [DIFF, BLAME, COMPARE],
  Graph: [GRAPH_MOVES, GRAPH_OPTIONS, GRAPH_EXPORTS],
  Run: [RUNNING, MOVING],
  Check: [CHECKING, FAULT_FINDING],
  Help: [HELP],
}

export const commandsIn = (menu: string): Command[] => MENUS[menu].flatMap((section) => Object.values(section))

const ALL = Object.keys(MENUS).flatMap(commandsIn)

/** Reactive. */
export const describeMenus = (): Menus =>
  Object.entries(MENUS).map(([label, sections]) => ({
    label,
    sections: sections.map((section) =>
      Object.entries(section).map(([id, command]) => ({
        id,
        label: command.label,
        key: command.keys[0],
        enabled: isEnabled(command),
        checked: command.checked?.(),
      })),
    ),
  }))

export function runMenuItem(index: number): void {
  if (isEnabled(ALL[index])) ALL[index].run()
}

export function runKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || document.querySelector('dialog[open]')) return
  const chord = chordOf(event)
  if ((event.target as Element).matches('input:not([type=checkbox]), select, textarea') && isTyping(chord)) return
  const bound = ALL.filter(({ keys }) => keys.includes(chord))
  if (bound.length > 0) event.preventDefault()
  bound.findLast(isEnabled)?.run()
}
