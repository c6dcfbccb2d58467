import { expect, test } from 'vitest'
import { parse } from '../../../testing/ir'
import { firstFunction } from './first-function'

const define = (head, lines) => `define ${head}() {\n${'  fence seq_cst\n'.repeat(lines)}  ret void\n}\n`

function firstOf(text) {
  const module = parse(text)
  return module.nameOf(firstFunction(module, Buffer.from(text)))
}

test.each([
  'linkonce_odr void @inlined',
  'available_externally void @borrowed',
  'void @_ZNSt6vectorIiE5clearEv',
  'void @_ZNKSt6vectorIiE4sizeEv',
  'internal void @_ZSt4sortv',
  'void @_ZN4core3ptr13drop_in_place17h0123456789abcdefE',
  'void @"_ZN70_$LT$alloc..vec..Vec$LT$T$GT$$u20$as$u20$core..ops..drop..Drop$GT$4drop17h0123456789abcdefE"',
  'void @_RNvNtCs1234_3std2rt10lang_start',
])('a small function of the program comes before %s', (head) => {
  expect(firstOf(define(head, 200) + define('void @_ZN3app4core4evalEv', 1))).toBe('_ZN3app4core4evalEv')
})

test('a module of library code alone opens on its first sizeable function', () => {
  const sizes = { small: 1, sizeable: 200, larger: 300 }
  const text = Object.entries(sizes).map(([name, lines]) => define(`linkonce_odr void @${name}`, lines))
  expect(firstOf(text.join(''))).toBe('sizeable')
})
