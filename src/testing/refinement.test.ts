import { expect, test } from 'vitest'
import { parse } from './ir'
import { counterexample } from './refinement'
import { functionOf, moduleOf } from './rewrites'

function check(source: string, target: string) {
  const [a, b] = parse(moduleOf([functionOf(source, 'i3', 'a'), functionOf(target, 'i3', 'b')])).definitions()
  return counterexample(a.body, b.body)
}

test.each([
  ['a changed result', '%r = mul T %x, 3', '%r = mul T %x, 2', '1'],
  ['a second use of undef', '%r = mul T %x, 2', '%r = add T %x, %x', '0|1|2|3|4|5|6|7'],
  ['a flag that does not hold', '%r = mul nsw T %x, -4', '%r = shl nsw T %x, 2', '1'],
  ['poison in place of undef', '%r = select i1 %c, T %x, T undef', '%r = or T %x, 0', 'poison'],
  ['new undefined behaviour', '%r = and T %x, 0', '%r = udiv T 0, %x', '0'],
  ['a dropped freeze', '%r = freeze T %x', '%r = or T %x, 0', '0|1|2|3|4|5|6|7'],
  ['a change that only a call sees', 'use %x; %r = or T 0, 0', 'use %y; %r = or T 0, 0', '1'],
])('finds %s', (_, source, target, x) => {
  expect(check(source, target)?.split(',')[0]).toBe(x)
})

test.each([
  ['%r = add T %x, %x', '%r = mul T %x, 2'],
  ['%r = mul T %n, 2', '%r = add T %n, %n'],
  ['%r = udiv T 0, %x', '%r = and T 0, 0'],
  ['%r = or T %x, 0', '%r = freeze T %x'],
])('lets %s become %s', (source, target) => {
  expect(check(source, target)).toBeNull()
})
