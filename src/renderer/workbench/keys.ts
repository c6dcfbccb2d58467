type Key = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>

/** A key press as the command table spells it: `]`, `N`, `Ctrl+F`, `Shift+F5`, `Alt+Left`. ⌘ counts as Ctrl. */
export function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: Key): string {
  const isCharacter = key.length === 1
  const isSymbol = isCharacter && key.toLowerCase() === key.toUpperCase()
  // Many layouts need Shift, AltGr or Option to type a symbol such as `]`, so those are part of the symbol.
  const isComposed = isSymbol && altKey
  return [
    (ctrlKey || metaKey) && !isComposed && 'Ctrl',
    altKey && !isComposed && 'Alt',
    shiftKey && !isSymbol && 'Shift',
    isCharacter ? key.toUpperCase() : key.replace('Arrow', ''),
  ]
    .filter(Boolean)
    .join('+')
}

/** Whether a text field needs the chord for itself. */
export const isTyping = (chord: string): boolean => !/^Ctrl\+|(^|\+)F\d+$/.test(chord)
