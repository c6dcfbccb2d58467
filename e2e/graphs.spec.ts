import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, type App } from './app'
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

const NEST = `declare void @_ZN2ns5checkEi(i32)
define void @nest(i32 %n, ptr %p, i1 %c) personality ptr @_ZN2ns5checkEi {
entry:
  br label %outer
outer:
  br label %inner
inner:
  %more = load volatile i1, ptr %p
  br i1 %more, label %body, label %latch
body:
  br label %inner
latch:
  invoke void @_ZN2ns5checkEi(i32 noundef %n) to label %exit unwind label %pad
exit:
  br i1 %c, label %outer, label %done
pad:
  %thrown = landingpad i32 cleanup
  resume i32 %thrown
done:
  ret void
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

/** Starts the app with the lower pane closed, so that these small graphs are in view whole. */
async function opened(launch, path) {
  const app = await launch(path)
  const pictures = picturesOf(app.page)
  await pictures.finished()
  await app.page.keyboard.press('Control+J')
  return { ...(app as App), ...pictures }
}

test('the CFG nests and folds loops, selects instructions, and exports', async ({ launch, write, folder }) => {
  const { page, tab, view, graph, edges, titles, placeOf, title, drawing, button, answerDialog } = await opened(
    launch,
    write('nest.ll', NEST),
  )
  await tab('CFG').click()
  await expect
    .poll(edges)
    .toEqual(
      [
        '%body ⇡ %inner:',
        '%entry → %outer:',
        '%inner → %body: T',
        '%inner → %latch: F',
        '%latch → %exit:',
        '%latch → %pad: unwind',
        '%outer → %inner:',
      ]
        .concat('%exit ⇡ %outer: T', '%exit → %done: F')
        .sort(),
    )
  await expect(view.getByRole('note', { name: 'Legend' })).toContainText(/exception pad.*closes a cycle.*exception/s)
  const { groups, nodes, zoom } = await drawing()
  expect(groups['loop %inner'].y).toBeGreaterThan(groups['loop %outer'].y)
  expect(nodes['%latch'].y).toBeGreaterThan(groups['loop %inner'].y + groups['loop %inner'].height)

  await page.mouse.click(nodes['%inner'].x, nodes['%inner'].y + 31 * zoom)
  await expect(title).toHaveText('%more')
  await page.keyboard.press('Shift+ArrowDown')
  await expect(title).toHaveText('br')
  await page.keyboard.press('ArrowUp')
  await expect(title).toHaveText('%outer')
  await page.keyboard.press('z')
  await expect.poll(titles).toEqual(['%done', '%entry', '%pad', 'loop %outer'])
  await page.keyboard.press('Enter')
  await placeOf('%body')
  await page.keyboard.press('Shift+Z')
  await expect.poll(titles).not.toContain('%body')
  await page.keyboard.press('Shift+Z')
  const unpanned = await placeOf('%body')
  await page.keyboard.press('Control+ArrowDown')
  await expect.poll(async () => (await placeOf('%body')).y).toBeLessThan(unpanned.y)

  const exported = async (format) => {
    const path = join(folder, `graph.${format.toLowerCase()}`)
    await answerDialog(path)
    await button('Export').click()
    await button(`${format}…`).click()
    await expect(page.getByText(`Saved to ${path}`)).toBeVisible()
    return readFileSync(path, 'latin1')
  }
  const texts = (svg) =>
    [...new DOMParser().parseFromString(svg, 'image/svg+xml').querySelectorAll('text')].map((text) => text.textContent)
  expect(await page.evaluate(texts, await exported('SVG'))).toContain('invoke void @ns::check(i32 %n)')
  expect(await exported('DOT')).toContain('%more = load volatile i1, ptr %p')
  expect((await exported('PNG')).slice(1, 4)).toBe('PNG')

  await button('Dominators').click()
  await expect.poll(edges).toHaveLength(7)
  expect(await edges()).toContain('%latch → %pad:')
  await expect(graph.getByRole('option', { selected: true })).toContainText('%outer')

  await button('Dominators').click()
  await button('Fold loops').click()
  await expect.poll(titles).not.toContain('%inner')
  await page.keyboard.press('Control+f')
  await page.keyboard.insertText('inner')
  await expect(title).toHaveText('%inner')
  await placeOf('%inner')
  await expect(view).toContainText('1 of 3')
  await page.keyboard.press('Shift+Enter')
  await expect(view).toContainText('3 of 3')
  await expect(title).toHaveText('br')
  for (const name of ['ns::check', '_ZN2ns', 'unwind']) {
    await view.getByRole('searchbox').fill(name)
    await expect(view).toContainText('1 of 1')
    await expect(title).toContainText('invoke')
  }
})

test('a CFG of thousands of blocks opens folded, says so, and has a minimap', async ({ launch, write }) => {
  const loop = (i) => `h${i}:\n  br i1 %c, label %b${i}, label %h${i + 1}\nb${i}:\n  br label %h${i}`
  const text = `define void @f(i1 %c) {\n  br label %h0\n${repeated(1500, loop)}\nh1500:\n  ret void\n}\n`
  const { page } = await launch(write('large.ll', text))
  const { tab, view, titles, button } = picturesOf(page)
  await tab('CFG').click()
  await expect(view).toContainText(/3,002 blocks\s+· large, so it opens with 1,500 loops folded/)
  await view.getByRole('searchbox').fill('b1400')
  await expect.poll(titles).toContain('%b1400')
  await button('Unfold loops').click()
  await view.getByRole('searchbox').fill('b2')
  await expect.poll(titles).toContain('%b2')
  const minimap = view.locator('.minimap')
  await minimap.click({ position: { x: 20, y: (await minimap.boundingBox())!.height / 2 } })
  await expect.poll(async () => (await titles()).join()).toMatch(/%b7\d\d/)
  expect((await titles()).length).toBeLessThan(40)
})

test('the use-def graph draws operands and cycles, grows, slices, and folds a hub', async ({ launch, write }) => {
  const users = repeated(1000, (i) => `  %u${i} = load volatile i32, ptr %hub`)
  const text = `${LOOP}${CHAIN}define void @wide(ptr %hub) {\n${users}\n  ret void\n}\n`
  const { page, tab, view, graph, edges, placeOf, title, titles, drawing, button, choose, pick } = await opened(
    launch,
    write('values.ll', text),
  )
  async function focusOn(name, value) {
    await tab('Code').click()
    await choose(name)
    await pick(value)
    await tab('Use-def').click()
  }
  await choose('sum')
  await tab('Use-def').click()
  await expect
    .poll(edges)
    .toEqual(['%i → %next: 0', '%i → ret: 0', '%next ⇡ %i: %loop', 'i32 0 → %i: %entry', 'i32 1 → %next: 1'])
  await expect(view.getByRole('note', { name: 'Legend' })).toContainText(/phi.*constant.*closes a cycle/s)
  const { nodes } = await drawing()
  const { x, y } = await placeOf('%next')
  await page.mouse.click(x, y)
  await expect(graph.getByRole('option', { selected: true })).toContainText('add i32 %i, 1')
  await page.keyboard.press('ArrowUp')
  await expect(title).toHaveText('%i')
  expect((await drawing()).nodes).toEqual(nodes)
  await button('Blocks').click()
  await expect.poll(async () => Object.keys((await drawing()).groups).sort()).toEqual(['%exit', '%loop'])

  const values = async () => (await titles()).filter((title) => title.startsWith('%')).join(' ')
  await focusOn('chain', '%v5')
  await expect.poll(values).toBe('%v3 %v4 %v5 %v6 %v7')
  await page.keyboard.press('-')
  await page.keyboard.press('-')
  const [top, corner] = [await placeOf('%v3'), (await drawing()).nodes['%v3']]
  await page.mouse.click(corner.x + corner.width / 2, corner.y - 2)
  await expect.poll(values).toBe('%v2 %v3 %v4 %v5 %v6 %v7')
  expect(await placeOf('%v3')).toEqual(top)
  const bottom = await placeOf('%v7')
  await page.mouse.dblclick(bottom.x, bottom.y)
  await expect.poll(values).toBe('%v2 %v3 %v4 %v5 %v6 %v7 %v8')
  expect(await placeOf('%v7')).toEqual(bottom)
  await button('Slice ↓').click()
  await expect.poll(titles).toEqual(['%v7', '%v8', '%v9', 'ret'])

  await focusOn('wide', '%hub')
  await expect(view).toContainText(/17 nodes\s+· 984 more left out/)
  await graph.press('Shift+ArrowDown')
  await expect(view).toContainText(/33 nodes\s+· 968 more left out/)
  await button('Fit').click()
  await expect.poll(titles).toHaveLength(33)
})

test('graphs mark a step’s changes, and the selection stays put from step to step', async ({ launch, write }) => {
  const { page, tab, pick, edges, placeOf, row, view, graph, drawing, choose, chosenFunction } = await opened(
    launch,
    write('small.ll', SMALL),
  )
  async function focusOn(value) {
    await row('input').click()
    await tab('Code').click()
    await pick(value)
    await tab('Use-def').click()
    return placeOf(value)
  }
  const { x, y } = await focusOn('%x')
  await page.mouse.move(x, y)
  await page.mouse.down()
  await page.mouse.move(x - 90, y - 40, { steps: 4 })
  await page.mouse.up()
  const dragged = await placeOf('%x')
  expect(dragged.x).toBeLessThan(x - 50)
  await row('mem2reg').click()
  await expect.poll(edges).toContain('+%x → %m: 0')
  expect((await drawing()).changes).toEqual(expect.arrayContaining(['~%m', '-%v']))
  expect(await placeOf('%x')).toEqual(dragged)
  const chosen = graph.getByRole('option', { selected: true })
  await graph.press('n')
  await expect(chosen).not.toHaveText(/^i32 %x/)
  const firstChanged = await chosen.textContent()
  await graph.press('n')
  await graph.press('p')
  await expect(chosen).toHaveText(firstChanged!)

  await focusOn('%slot')
  await graph.press('-')
  const slot = await placeOf('%slot')
  await row('mem2reg').click()
  await expect(view).toContainText('The selection has nothing to show here')
  await row('input').click()
  expect(await placeOf('%slot')).toEqual(slot)

  // The value that replaces the selection takes its place.
  const product = await focusOn('%m')
  await row('instcombine-mul').click()
  await expect(graph.getByRole('option', { selected: true })).toContainText('shl i32 %x, 3')
  expect(await placeOf('%m')).toEqual(product)
  await tab('CFG').click()
  await expect.poll(async () => (await drawing()).changes).toEqual(['~%entry'])

  await choose('caller')
  await row('input').click()
  await tab('Calls').click()
  await expect.poll(edges).toEqual(['@caller → @helper:'])
  await row('inline').click()
  await expect.poll(edges).toEqual(['-@caller → @helper:'])
  await view.getByRole('searchbox').fill('scal')
  const found = await placeOf('@scale')
  await page.mouse.click(found.x, found.y)
  await view.getByRole('button', { name: 'Open' }).click()
  await expect(chosenFunction).toContainText('scale')

  await tab('Metadata').click()
  await expect(view).toContainText('no metadata attached')
  await tab('Types').click()
  await placeOf('%pair')
  const brightness = async () => Number(/\d+/.exec((await drawing()).fill)![0])
  await page.emulateMedia({ colorScheme: 'light' })
  await expect.poll(brightness).toBeGreaterThan(200)
  await page.emulateMedia({ colorScheme: 'dark' })
  await expect.poll(brightness).toBeLessThan(60)
})

test('the type graph shows fields, nesting and users, and merge-types folds twins in it', async ({ launch, write }) => {
  const { page, tab, view, graph, edges, titles, row, placeOf, section, title, chosenFunction } = await opened(
    launch,
    write('twins.ll', TWINS),
  )
  await tab('Types').click()
  await expect.poll(edges).toEqual(['%outer → %inner.1: +12', '%outer → %inner: +4'])
  await expect(graph.getByRole('option', { name: /^%outer/ })).toHaveText(
    '%outer 20 bytes, align 4 +0 2B i16 +2 2B (padding) +4 8B %inner +12 8B %inner.1',
  )
  await row('merge-types').click()
  await expect.poll(titles).toEqual(['%inner', '%outer', '-%inner.1'])
  expect(await edges()).toContain('%outer → %inner: +4, +12')

  await row('input').click()
  await view.getByRole('searchbox').fill('nowhere')
  await expect(view).toContainText('No name holds that text')
  await view.getByRole('searchbox').fill('inner')
  await expect.poll(titles).toEqual(['%inner', '%inner.1'])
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
  await expect.poll(edges).toEqual(['!0 → !2: 0', '!1 → !3: 0', '!4 distinct → !5: 1', '!5 ⇡ !4 distinct: 0'])
  await expect(view.getByRole('note', { name: 'Legend' })).toContainText(/uniqued node.*distinct node/s)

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

test('long names full of markup stay text, on small cards', async ({ launch, write }) => {
  const name = `<img src=x>{a}#[.]${'n'.repeat(10_000)}`
  const { page } = await launch(
    write(
      'names.ll',
      `%"${name}T" = type { i8, i32 }\ndefine ptr @f() {\n  %"${name}" = alloca %"${name}T"\n  ret ptr %"${name}"\n}\n`,
    ),
  )
  const { tab, graph, titles, inspector, title, section, drawing } = picturesOf(page)
  for (const view of ['CFG', 'Use-def', 'Types']) {
    await tab(view).click()
    await expect(graph).toHaveAccessibleName(new RegExp(view.slice(0, 4)))
    await expect.poll(titles).not.toEqual([])
    for (const { width } of Object.values<{ width: number }>((await drawing()).nodes)) expect(width).toBeLessThan(600)
  }
  await graph.press('ArrowDown')
  await expect(title).toContainText('<img src=x>')
  await expect(section('Layout')).toContainText('8 bytes, align 4, 3 padding')
  expect(await inspector.evaluate((pane) => pane.scrollWidth - pane.clientWidth)).toBe(0)
  await expect(page.locator('img[src=x]')).toHaveCount(0)
})
