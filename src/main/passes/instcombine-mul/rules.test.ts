import { expect, test } from 'vitest'
import { proveInstances } from '../../../testing/rewrites'
import { instcombineMul } from '.'
import { RULES } from './rules'

const ALL = [1, 2, 3, 4]
/** For shapes with many constants or three variables. */
const NARROW = [2, 3]

const SHAPES: [rule: string, template: string, widths: number[]][] = [
  ['commute', '%r = mul WRAP T ANY, %x', ALL],
  ['merge-constants', '%a = mul WRAP T %x, ANY; %r = mul WRAP T %a, ANY', ALL],
  ['simplify', '%r = mul WRAP T ANY, ANY', ALL],
  ['simplify', '%a = {udiv|sdiv} exact T %x, %y; %r = mul WRAP T {%a, %y|%y, %a}', ALL],
  [
    'distribute',
    '%a = {udiv|sdiv} exact T %x, {%n|%y}; %b = {add|sub} WRAP T {%a, 1|1, %a}; %r = mul WRAP T %b, {%n|%y}',
    NARROW,
  ],
  [
    'distribute',
    '%a = mul {|nsw} T %x, INT; %b = mul {|nuw} T %x, INT; {|use %a;} %r = {add|sub} WRAP T %a, %b',
    NARROW,
  ],
  [
    'distribute',
    '%a = mul {|nuw nsw} T {%x, %y|%y, %x}; %b = mul {|nuw nsw} T %x, %z; %r = {add|sub} WRAP T %a, %b',
    NARROW,
  ],
  ['minus-one', '%r = mul WRAP T %x, -1', ALL],
  ['shl-into-constant', '%a = shl WRAP T %x, ANY; %r = mul WRAP T %a, ANY', ALL],
  ['power-of-two', '%r = mul WRAP T %x, ANY', ALL],
  ['negative-power-of-two', '%a = sub WRAP T %y, %x; %r = mul WRAP T %a, INT', ALL],
  ['negative-power-of-two', '%a = sub WRAP T ANY, %x; %r = mul WRAP T %a, INT', NARROW],
  ['add-constant', '%a = add WRAP T %x, ANY; %r = mul WRAP T %a, ANY', ALL],
  ['into-select', '%a = select i1 %c, T ANY, T {%x|1|undef}; %r = mul WRAP T %a, ANY', ALL],
  ['into-select', '%a = select i1 %c, T %x, T ANY; %r = mul WRAP T %a, ANY', NARROW],
  [
    'into-phi',
    'br i1 %c, label %t, label %j; t:; br label %j; j:; %a = phi T [ ANY, %entry ], [ {%x|1}, %t ]; %r = mul WRAP T %a, ANY',
    ALL,
  ],
  ['both-negated', '%a = sub WRAP T 0, %x; %b = sub WRAP T 0, {%x|%y}; %r = mul WRAP T %a, %b', ALL],
  ['div-times-divisor', '%a = {udiv|sdiv} {|exact} T {%x|%n}, %y; %r = mul WRAP T {%a, %y|%y, %a}', ALL],
  [
    'div-times-divisor',
    '%a = {udiv|sdiv} {|exact} T {%x|%n}, %y; %b = sub {|nsw} T 0, %y; %r = mul WRAP T {%a, %b|%b, %a}',
    ALL,
  ],
  ['div-times-divisor', '%a = {udiv|sdiv} {|exact} T %x, INT; %r = mul WRAP T %a, INT', ALL],
  ['shl-of-one', '%a = shl WRAP T 1, %y; %r = mul WRAP T {%a, %x|%x, %a|%a, %a}', ALL],
  ['boolean', '%r = mul WRAP T %x, {%x|%y}', [1]],
]

test.each(SHAPES)('%s refines %s', (rule, template, widths) => {
  expect(proveInstances(instcombineMul, template, widths).map((rewrite) => rewrite.rule)).toContain(rule)
})

test('each of the fifteen rules has a proof', () => {
  expect([...new Set(SHAPES.map(([rule]) => rule))]).toEqual(RULES.map(({ name }) => name))
  expect(RULES).toHaveLength(15)
})
