import { expect, test } from 'vitest'
import { targetOf } from './targets'

test('a local is selected by its id', () => expect(targetOf({ id: 4, text: '%x' })).toBe(4))

test.each(['@f', '@"a b"', '%struct.S.1', '%"class.std::vector<int>"', '!12'])('%s is selected by its name', (text) =>
  expect(targetOf({ id: 0, text })).toBe(text),
)

test.each(['8', 'null', '!"text"', '!{}', '!DIExpression()', '%struct.S*', '%struct.S { i32 1 }'])(
  '%s cannot be selected',
  (text) => expect(targetOf({ id: 0, text })).toBeNull(),
)
