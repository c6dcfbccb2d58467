import { expect, test } from './app'
import { partsOf, repeated } from './window'

const PUSH = '_ZN3app5Stack4pushEi'
const MODULE = `%pair = type { i8, i32 }

@counter = global %pair zeroinitializer

define i32 @main(i32 %x) #0 {
entry:
  %early = add nsw i32 %x, 1
${repeated(80, (i) => `  store volatile i32 ${i}, ptr @counter`)}
  %field = getelementptr %pair, ptr @counter, i32 0, i32 1
  %late = load i32, ptr %field, !tbaa !0
  call void @${PUSH}(i32 %early)
  br label %entry.end

entry.end:
  ret i32 %early
}

define void @${PUSH}(i32 %v) noinline {
  %slot = alloca i32
  store i32 %v, ptr %slot
  %again = load i32, ptr %slot
  %needle = mul i32 %again, 8
  store volatile i32 %needle, ptr @counter
  ret void
}

attributes #0 = { nounwind }
!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"root"}
`

test('each way of getting about in the code', async ({ launch, write }) => {
  const { page, electron } = await launch(write('module.ll', MODULE))
  const { view, dock, functions, chosenFunction, finished, tab, row, step } = partsOf(page)
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  const token = (text: string) => view.locator('.cm-content').getByText(text, { exact: true })
  const caretLine = view.locator('.cm-activeLine')
  const found = dock.getByRole('option')
  const toEnd = () => view.locator('.cm-content').press('Control+End')
  await finished()

  await test.step('hover, by mouse and by key', async () => {
    await token('nsw').hover()
    await expect(page.getByRole('tooltip')).toContainText('No signed wrap')
    await token('#0').hover()
    await expect(page.getByRole('tooltip')).toContainText('{ nounwind }')
    await toEnd()
    await token('%pair').hover()
    await expect(page.getByRole('tooltip')).toContainText('1 byte, then 3 of padding')
    await token('!0').hover()
    await expect(page.getByRole('tooltip')).toContainText('!"root"')
    await page.mouse.move(0, 0)
    await expect(page.getByRole('tooltip')).toBeHidden()
    await press('ArrowUp', 'Home', 'i')
    await expect(page.getByRole('tooltip')).toContainText('Returns from the function')
    await press('Escape')
  })

  await test.step('a click on a use stays there; F12 goes to the value or block, and Back returns', async () => {
    await token('%early').last().click()
    await expect(page.getByRole('region', { name: 'Inspector' })).toContainText('add nsw')
    await expect(caretLine).toHaveText(/ret i32/)
    await press('F12')
    await expect(caretLine).toHaveText(/%early = add/)
    await expect(caretLine).toBeInViewport()
    await press('Alt+ArrowLeft')
    await expect(caretLine).toHaveText(/ret i32/)
    await press('Alt+ArrowRight')
    await expect(caretLine).toHaveText(/%early = add/)
    await toEnd()
    await token('%entry.end').click({ modifiers: ['ControlOrMeta'] })
    await expect(caretLine).toHaveText(/^entry.end:/)
  })

  await test.step('definitions and uses of a global, a type, a node and a group', async () => {
    for (const [name, definition, uses] of [
      ['@counter', /^@counter = global/, '82 uses'],
      ['%pair', /^%pair = type/, '2 uses'],
      ['!0', /^!0 = /, '1 use'],
      ['#0', /^attributes #0/, '1 use'],
    ] as const) {
      await view.locator('.cm-content').press(name === '#0' ? 'Control+Home' : 'Control+End')
      await token(name).last().click()
      await press('Shift+F12')
      await expect(dock.getByRole('status')).toHaveText(`${uses} in the input`)
      await press('F12')
      await expect(caretLine).toHaveText(definition)
      await expect(caretLine).toBeInViewport()
      await press('Alt+ArrowLeft')
      await expect(view.locator('.bar')).toContainText('@main')
    }
  })

  await test.step('uses of a value, by keyboard alone', async () => {
    await view.locator('.cm-content').press('Control+Home')
    await press('ArrowDown', 'ArrowDown', 'ArrowDown', 'Home', 'Shift+F12')
    await expect(found).toHaveText([/call void/, /ret i32/])
    await press('ArrowDown', 'ArrowDown')
    await expect(caretLine).toHaveText(/ret i32/)
  })

  await test.step('a demangled name, its raw one, and its definition', async () => {
    await token('@app::Stack::push').click()
    await press('Control+Shift+C')
    await expect.poll(() => electron.evaluate(({ clipboard }) => clipboard.readText())).toBe(PUSH)
    await press('d')
    await expect(token(`@${PUSH}`)).toBeVisible()
    await press('d', 'F12')
    await expect(chosenFunction).toContainText(/push\s+app::Stack \(int\)/)
  })

  await test.step('go to a symbol', async () => {
    for (const [letters, shown] of [
      ['cntr', '@counter = global'],
      ['mn', '%early = add'],
    ]) {
      await press('Control+p')
      await page.keyboard.type(letters)
      await press('Enter')
      await expect(view.locator('.cm-line', { hasText: shown })).toBeInViewport()
    }
  })

  await test.step('find in the module', async () => {
    await press('Control+Shift+F')
    await page.getByLabel('Find in the module').fill('%needle =')
    await expect(found).toHaveText([/%needle = mul.*push\s+app::Stack/s])
    await press('Enter')
    await expect(view.locator('.selected-line')).toHaveText(/%needle = mul/)
  })

  await test.step('sorting, and the overview', async () => {
    await page.getByLabel('Sort functions').selectOption('change')
    await expect(functions.getByRole('option')).toHaveText([/push/, /main/])
    await page.getByLabel('Sort functions').selectOption('size')
    await expect(functions.getByRole('option')).toHaveText([/main/, /push/])
    await tab('Overview').click()
    await view.getByRole('button', { name: 'mem2reg' }).click()
    await view.getByRole('button', { name: 'push app::Stack' }).first().click()
    await expect(step).toContainText('mem2reg')
    await expect(view.locator('.cell.removed').first()).toContainText('alloca')
  })

  await test.step('the palette, and F6', async () => {
    await press('Control+k')
    await page.keyboard.type('next changing')
    await expect(page.getByRole('dialog').getByRole('option').first()).toContainText(/Next changing step\s*\]/)
    await press('Enter')
    await expect(step).toContainText('instcombine-mul')
    await functions.focus()
    await press('F6')
    await expect(page.getByRole('tree', { name: 'Timeline' })).toBeFocused()
    await press('Shift+F6')
    await expect(functions).toBeFocused()
    await row('input').click()
  })
})

test('a module with no function can be inspected', async ({ launch, write }) => {
  const { page } = await launch(write('data.ll', '%pair = type { i8, i32 }\n@one = global %pair zeroinitializer\n'))
  await partsOf(page).view.getByText('%pair').first().click()
  await expect(page.getByRole('region', { name: 'Inspector' })).toContainText(/3 of 8 bytes.*@one/s)
})
