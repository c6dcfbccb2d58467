import { expect, sample, test } from './app'
import { picturesOf } from './pictures'
import { repeated, SMALL } from './window'

const LOOP = `define i32 @sum(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %i
}
`

const CHAIN = `define i32 @chain(i32 %v0) {
${repeated(9, (i) => `  %v${i + 1} = udiv i32 %v${i}, ${i + 3}`)}
  ret i32 %v9
}
`

const TWINS = `%inner = type { i8, i32 }
%inner.1 = type { i8, i32 }
%outer = type { i16, %inner, %inner.1 }

@table = global [2 x %outer] zeroinitializer

define ptr @f(ptr %p) {
  %field = getelementptr %inner.1, ptr %p, i64 0, i32 1
  ret ptr %field
}

define ptr @g(ptr %p) {
  %second = getelementptr %inner, ptr %p, i64 1
  ret ptr %second
}
`

const NODES = `@a = global i32 1
@b = global i32 2

define i32 @f() {
  %x = load i32, ptr @a, !note !0
  %y = load i32, ptr @b, !note !1, !ring !4
  %sum = add i32 %x, %y
  ret i32 %sum
}

!0 = !{!2}
!1 = !{!3}
!2 = !{ptr @a}
!3 = !{ptr @b}
!4 = distinct !{!4, !5}
!5 = !{!4}
`

test('the use-def graph draws operands and cycles, and mouse and keys select in it', async ({ launch, write }) => {
  const { page } = await launch(write('loop.ll', LOOP))
  const { tab, view, graph, edges, placeOf, title, drawing } = picturesOf(page)
  await tab('Use-def').click()
  await expect
    .poll(async () => (await edges()).sort())
    .toEqual(['%i → %next: 0', '%i → ret: 0', '%next ⇡ %i: %loop', 'i32 0 → %i: %entry', 'i32 1 → %next: 1'])
  await expect(view.getByRole('note', { name: 'Legend' })).toContainText(/phi.*constant.*closes a cycle/)

  const { nodes } = await drawing()
  const { x, y } = await placeOf('%next')
  await page.mouse.click(x, y)
  await expect(title).toHaveText('%next')
  await expect(graph.getByRole('option', { selected: true })).toContainText('add i32 %i, 1')
  await page.keyboard.press('ArrowUp')
  await expect(title).toHaveText('%i')
  expect((await drawing()).nodes).toEqual(nodes)
})

test('a node grows by badge, double-click and key, and stays put', async ({ launch, write }) => {
  const { page } = await launch(write('chain.ll', CHAIN))
  const { tab, pick, titles, placeOf, drawing, button, graph } = picturesOf(page)
  const values = async () => (await titles()).filter((title) => title.startsWith('%')).join(' ')
  await pick('%v5')
  await tab('Use-def').click()
  await expect.poll(values).toBe('%v3 %v4 %v5 %v6 %v7')

  const top = await placeOf('%v3')
  const badge = (await drawing()).badges['%v3']
  await page.mouse.click(badge.x, badge.y)
  await expect.poll(values).toBe('%v2 %v3 %v4 %v5 %v6 %v7')
  expect(await placeOf('%v3')).toEqual(top)

  const bottom = await placeOf('%v7')
  await page.mouse.dblclick(bottom.x, bottom.y)
  await expect.poll(values).toBe('%v2 %v3 %v4 %v5 %v6 %v7 %v8')
  expect(await placeOf('%v7')).toEqual(bottom)

  for (const key of ['ArrowDown', 'Enter']) await graph.press(key)
  await expect.poll(values).toContain('%v9')
  await button('Refocus').click()
  await expect.poll(values).toBe('%v6 %v7 %v8 %v9')
})

test('the selection stays put from step to step, also over steps that lack it', async ({ launch, write }) => {
  const { page } = await launch(write('small.ll', SMALL))
  const { tab, pick, edges, placeOf, row, finished, view, graph } = picturesOf(page)
  await finished()
  await pick('%x')
  await tab('Use-def').click()
  const { x, y } = await placeOf('%x')
  await page.mouse.move(x, y)
  await page.mouse.down()
  await page.mouse.move(x - 90, y - 40, { steps: 4 })
  await page.mouse.up()
  const dragged = await placeOf('%x')
  expect(dragged.x).toBeLessThan(x - 50)
  await row('mem2reg').click()
  await expect.poll(edges).toContain('%x → %m: 0')
  expect(await placeOf('%x')).toEqual(dragged)

  await row('input').click()
  await tab('Code').click()
  await pick('%slot')
  await tab('Use-def').click()
  await placeOf('%slot')
  await graph.press('-')
  const slot = await placeOf('%slot')
  await row('mem2reg').click()
  await expect(view).toContainText('The selection has nothing to show here')
  await row('input').click()
  expect(await placeOf('%slot')).toEqual(slot)
})

test('the value that replaces the selection takes its place on screen', async ({ launch, write }) => {
  const { page } = await launch(write('small.ll', SMALL))
  const { tab, pick, placeOf, row, finished, graph } = picturesOf(page)
  await finished()
  await pick('%m')
  await tab('Use-def').click()
  const place = await placeOf('%m')
  await row('instcombine-mul').click()
  await expect(graph.getByRole('option', { selected: true })).toContainText('shl i32 %x, 3')
  expect(await placeOf('%m')).toEqual(place)
})

test('a value with a thousand users opens readably, says what is left out, and fits', async ({ launch, write }) => {
  const users = repeated(1000, (i) => `  %u${i} = load volatile i32, ptr %hub`)
  const { page } = await launch(write('hub.ll', `define void @f(ptr %hub) {\n${users}\n  ret void\n}\n`))
  const { tab, pick, view, graph, placeOf, drawing, button } = picturesOf(page)
  await pick('%hub')
  await tab('Use-def').click()
  await expect(view).toContainText(/32 nodes\s+· 969 more left out/)
  const box = (await graph.boundingBox())!
  const shows = ({ x, y }) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height
  expect(shows(await placeOf('%hub'))).toBe(true)
  expect((await drawing()).zoom).toBeGreaterThanOrEqual(0.8)

  for (const count of [56, 80]) {
    await graph.press('Enter')
    await expect(view).toContainText(`${count} nodes`)
  }
  await button('Fit').click()
  const { nodes, zoom } = await drawing()
  expect(Object.values(nodes).filter(shows)).toHaveLength(80)
  await button('Zoom in').click()
  expect((await drawing()).zoom).toBeGreaterThan(zoom)
})

test('the type graph shows fields and nesting, and merge-types folds twins in it', async ({ launch, write }) => {
  const { page } = await launch(write('twins.ll', TWINS))
  const { tab, graph, edges, titles, row, finished } = picturesOf(page)
  await finished()
  await tab('Types').click()
  await expect.poll(async () => (await edges()).sort()).toEqual(['%outer → %inner.1: +12', '%outer → %inner: +4'])
  await expect(graph.getByRole('option', { name: /^%outer/ })).toHaveText(
    '%outer 20 bytes, align 4 +0 i16 +4 %inner +12 %inner.1',
  )
  await row('merge-types').click()
  await expect.poll(titles).toEqual(['%inner', '%outer'])
  expect(await edges()).toEqual(['%outer → %inner: +4, +12'])
})

test('a type lists its users and the path by which it was first reached', async ({ launch, write }) => {
  const { page } = await launch(write('twins.ll', TWINS))
  const { tab, placeOf, section, title, chosenFunction } = picturesOf(page)
  await tab('Types').click()
  const { x, y } = await placeOf('%inner')
  await page.mouse.click(x, y)
  await expect(title).toHaveText('%inner')
  await expect(section('First reached by').getByRole('listitem')).toHaveText([
    '@table',
    '↳ [2 x %outer]',
    '↳ %outer',
    '↳ %inner',
  ])
  await expect(section('Users').getByRole('button')).toHaveText(['%outer', '%second in @g'])
  await section('Users').getByRole('button', { name: '%second in @g' }).click()
  await expect(chosenFunction).toContainText('g')
  await expect(title).toHaveText('%second')
})

test('the metadata graph shows cycles and distinct nodes, and merges are rewrites', async ({ launch, write }) => {
  const { page } = await launch(write('nodes.ll', NODES))
  const { tab, view, pick, edges, titles, button, step, timeline, dock, finished } = picturesOf(page)
  await finished()
  await tab('Metadata').click()
  await expect
    .poll(async () => (await edges()).sort())
    .toEqual(['!0 → !2: 0', '!1 → !3: 0', '!4 distinct → !5: 1', '!5 ⇡ !4 distinct: 0'])
  await expect(view.getByRole('note', { name: 'Legend' })).toContainText(/uniqued node.*distinct node/)

  // !3 comes to equal !2, and so !1 comes to equal !0.
  await tab('Code').click()
  await pick('@b')
  await button('Replace all uses with…').click()
  await page.getByLabel('Replacement').fill('@a')
  await button('Replace').click()
  await expect(step).toContainText('replace')
  await finished()
  await page.keyboard.press('Escape')
  await tab('Metadata').click()
  await expect.poll(titles).toEqual(['!0', '!2', '!4 distinct', '!5'])

  await page.keyboard.press('.')
  const merges = timeline.getByRole('treeitem').filter({ hasText: /merge(?!-types|-alloca)/ })
  await expect(merges).toHaveCount(2)
  await merges.first().click()
  await expect(dock).toContainText(/!3.*!2|!2.*!3/)
})

test('a graph with nothing to draw says why', async ({ launch, write }) => {
  const { page } = await launch(write('loop.ll', LOOP))
  const { tab, view } = picturesOf(page)
  await tab('Types').click()
  await expect(view).toContainText('The module uses no struct types')
  await tab('Metadata').click()
  await expect(view).toContainText('no metadata attached')
})

test('a graph follows the theme', async ({ launch }) => {
  const { page } = await launch(sample)
  const { tab, placeOf, drawing } = picturesOf(page)
  const brightness = async () => Number(/\d+/.exec((await drawing()).fill)![0])
  await page.emulateMedia({ colorScheme: 'light' })
  await tab('Types').click()
  await placeOf('%struct.Point')
  expect(await brightness()).toBeGreaterThan(200)
  await page.emulateMedia({ colorScheme: 'dark' })
  await expect.poll(brightness).toBeLessThan(60)
})

test('long names full of markup stay text, on small cards', async ({ launch, write }) => {
  const name = `<img src=x>{a}#[.]${'n'.repeat(10_000)}`
  const { page } = await launch(
    write(
      'names.ll',
      `%"${name}T" = type { i8, i32 }\ndefine ptr @f() {\n  %"${name}" = alloca %"${name}T"\n  ret ptr %"${name}"\n}\n`,
    ),
  )
  const { tab, graph, titles, inspector, title, section, drawing } = picturesOf(page)
  for (const view of ['Use-def', 'Types']) {
    await tab(view).click()
    await expect.poll(titles).toContain(`%"${name}`.slice(0, 31) + '…')
    expect((await drawing()).zoom).toBe(1)
  }
  await graph.press('ArrowDown')
  await expect(title).toContainText('<img src=x>')
  await expect(section('Layout')).toContainText('8 bytes, align 4, 3 padding')
  expect(await inspector.evaluate((pane) => pane.scrollWidth - pane.clientWidth)).toBe(0)
  await expect(page.locator('img[src=x]')).toHaveCount(0)
})
