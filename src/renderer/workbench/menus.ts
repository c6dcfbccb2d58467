/** Every command, by menu and then by section. The keyboard, the native menus, the palette and the list of keys read it. */
import { BLAME } from '../blame/commands'
import { COMPARE } from '../compare/commands'
import { DIFF } from '../diff/commands'
import { RECORDED, RECORDING } from '../record/commands'
import { LISTING } from '../timeline/commands'
import { isEnabled, type Command } from './command'
import { PANES, READING, STEPPING } from './commands'
import { chordOf, isTyping } from './keys'

export const MENUS: Record<string, Record<string, Command>[]> = {
  View: [PANES],
  Go: [READING],
  Passes: [STEPPING, LISTING, RECORDING, RECORDED],
  Changes: [DIFF, BLAME, COMPARE],
}

export const commandsIn = (menu: string): Command[] => MENUS[menu].flatMap((section) => Object.values(section))

export function runKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || document.querySelector('dialog[open]')) return
  const chord = chordOf(event)
  if ((event.target as Element).matches('input:not([type=checkbox]), select, textarea') && isTyping(chord)) return
  const bound = Object.keys(MENUS)
    .flatMap(commandsIn)
    .filter(({ keys }) => keys.includes(chord))
  if (bound.length > 0) event.preventDefault()
  bound.findLast(isEnabled)?.run()
}
