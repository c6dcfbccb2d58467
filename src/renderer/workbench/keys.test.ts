import { expect, test } from 'vitest'
import { chordOf, isTyping } from './keys'

test.each([
  [{ key: 'n' }, 'N', true],
  [{ key: 'N', shiftKey: true }, 'Shift+N', true],
  [{ key: '?', shiftKey: true }, '?', true],
  [{ key: ']', ctrlKey: true, altKey: true }, ']', true],
  [{ key: 'ArrowLeft', altKey: true }, 'Alt+Left', true],
  [{ key: 'f', metaKey: true }, 'Ctrl+F', false],
  [{ key: '2', ctrlKey: true }, 'Ctrl+2', false],
  [{ key: 'F5', shiftKey: true }, 'Shift+F5', false],
])('%o is %s', (event, chord, typing) => {
  expect(chordOf(event)).toBe(chord)
  expect(isTyping(chord)).toBe(typing)
})
