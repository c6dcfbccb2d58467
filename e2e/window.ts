/** The parts of the window by the names that a user sees, and a module to try them on. */
import type { Page } from '@playwright/test'
import { expect } from './app'

/** mem2reg and instcombine-mul change `scale`, with two rewrites by the latter; inline changes `caller`. */
export const SMALL = `%pair = type { i32, i32 }

@counter = global %pair zeroinitializer

define i32 @scale(i32 %x, ptr %out) {
entry:
  %slot = alloca i32
  store i32 %x, ptr %slot
  %v = load i32, ptr %slot
  %m = mul i32 %v, 8
  store i32 %m, ptr %out
  %n = mul i32 %v, 32
  ret i32 %n
}

define internal i32 @helper(i32 %a) {
entry:
  %flipped = xor i32 %a, 77
  ret i32 %flipped
}

define i32 @caller(i32 %y) {
entry:
  %h = call i32 @helper(i32 %y)
  store i32 %h, ptr @counter
  %r = mul i32 %h, 4
  ret i32 %r
}
`

/** A correct rewrite with too many inputs to try them all. */
export const NEEDS_SOLVER = `define i32 @src(i32 %x, i32 %y) {
  %both = and i32 %x, %y
  %either = or i32 %x, %y
  %sum = add i32 %both, %either
  ret i32 %sum
}

define i32 @tgt(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  ret i32 %sum
}
`

export function partsOf(page: Page) {
  const timeline = page.getByRole('tree', { name: 'Timeline' })
  const functions = page.getByRole('listbox', { name: 'Functions' })
  const view = page.getByRole('tabpanel').first()
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })
  return {
    timeline,
    functions,
    view,
    button,
    step: timeline.getByRole('treeitem', { selected: true }),
    chosenFunction: functions.getByRole('option', { selected: true }),
    dock: page.getByRole('tabpanel').last(),
    tab: (name: string | RegExp) => page.getByRole('tab', { name }),
    row: (text: string) => timeline.getByRole('treeitem').filter({ hasText: text }).first(),
    choose: (name: string) => functions.getByText(name, { exact: true }).click(),
    /** Waits until the passes have run. */
    async finished() {
      await expect(timeline.getByRole('treeitem').nth(1)).toBeVisible()
      await expect(button('Cancel')).toBeHidden({ timeout: 60_000 })
    },
  }
}

/** Numbered copies of a piece of text. */
export const repeated = (count: number, piece: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => piece(index)).join('\n')

/** A function whose every multiplication is one rewrite of instcombine-mul. */
export const manyMultiplications = (name: string, count: number) => `define void @${name}(ptr %p) {
entry:
${repeated(count, (i) => `  %v${i} = load volatile i32, ptr %p\n  %m${i} = mul i32 %v${i}, 8\n  store volatile i32 %m${i}, ptr %p`)}
  ret void
}
`
