import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from './app'
import { partsOf } from './window'

/** instcombine-mul turns the `mul nsw` into a `shl nsw`, which overflows for a large element. */
const PROGRAM = `@format = constant [8 x i8] c"sum %d\\0A\\00"

declare i32 @printf(ptr, ...)
declare i32 @sensor()

define i32 @sum(ptr %numbers, i32 %count) {
entry:
  %total = alloca i32
  store volatile i32 0, ptr %total
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %address = getelementptr inbounds i32, ptr %numbers, i32 %i
  %element = load i32, ptr %address
  %scaled = call i32 @scale(i32 %element)
  %old = load volatile i32, ptr %total
  %new = add i32 %old, %scaled
  store volatile i32 %new, ptr %total
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done

done:
  %result = load volatile i32, ptr %total
  %printed = call i32 (ptr, ...) @printf(ptr @format, i32 noundef %result)
  ret i32 %result
}

define i32 @scale(i32 %x) noinline {
entry:
  %times = mul nsw i32 %x, 8
  ret i32 %times
}

define void @wait() {
entry:
  br label %again

again:
  %reading = call i32 @sensor()
  %stuck = icmp eq i32 %reading, 7
  br i1 %stuck, label %spin, label %again

spin:
  br label %spin
}
`

test('breaks, steps back, watches memory, follows poison to its flag, and pauses', async ({ launch, write }) => {
  const { page } = await launch(write('sum.ll', PROGRAM))
  const { view, button, tab, choose, finished, timeline, chosenFunction } = partsOf(page)
  const line = (text: string) => view.locator('.cm-line', { hasText: text })
  const current = view.locator('.current-line')
  const progress = page.getByRole('toolbar', { name: 'Run' }).getByRole('status')
  const dialog = page.getByRole('dialog', { name: 'Run a function' })
  async function start(numbers: string) {
    await page.keyboard.press('r')
    await dialog.getByLabel('%numbers').fill(numbers)
    await dialog.getByLabel('%count').fill('3')
    await dialog.getByRole('button', { name: 'Run', exact: true }).click()
  }
  await finished()
  await choose('sum')

  await test.step('a breakpoint with a condition', async () => {
    await expect(line('%new =')).toBeVisible()
    const [row, gutter] = await Promise.all([
      line('%new =').boundingBox(),
      view.locator('.run-gutter').first().boundingBox(),
    ])
    await page.mouse.click(gutter!.x + gutter!.width / 2, row!.y + row!.height / 2)
    await expect(view.locator('.run-gutter.set')).toHaveCount(1)
    await start('[3 x i32] [i32 1, i32 2')
    await expect(dialog.getByRole('alert')).toContainText('bad arguments')
    await dialog.getByLabel('%numbers').fill('[3 x i32] [i32 1, i32 2, i32 3]')
    await page.keyboard.press('Enter')
    await expect(progress).toContainText('At a breakpoint')
    await expect(current).toContainText('%new =')
    await expect(line('%scaled =')).toContainText('= 8')
    await tab(/^Breakpoints 1/).click()
    await page.getByLabel('Condition for %new').fill('%i == 2')
    await page.keyboard.press('Enter')
    await page.keyboard.press('F5')
    await expect(line('%scaled =')).toContainText('= 24')
    await expect(line('loop:')).toContainText('×3')
  })

  await test.step('the graphs show values, counts and what is next', async () => {
    const painted = await page.evaluateHandle(() => {
      const texts = new Set<string>()
      const { fillText } = CanvasRenderingContext2D.prototype
      CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        texts.add(text)
        fillText.call(this, text, ...place)
      }
      return texts
    })
    for (const [graph, notes] of Object.entries({ CFG: ['×3', '= 24', '◀ next'], 'Use-def': ['= 24', '◀ next'] })) {
      await painted.evaluate((texts) => texts.clear())
      await tab(graph).click()
      await expect.poll(() => painted.evaluate((texts) => [...texts])).toEqual(expect.arrayContaining(notes))
    }
    await tab('Code').click()
  })

  await test.step('a step back, into the call and out of it', async () => {
    await page.keyboard.press('Shift+F10')
    await expect(current).toContainText('%old =')
    await button('Previous instruction, into calls').click()
    await expect(chosenFunction).toContainText('scale')
    await expect(current).toContainText('ret i32 %times')
    await expect(page.getByRole('listbox', { name: 'Call stack' }).getByRole('option')).toHaveText([/scale/, /sum/])
    await page.getByRole('group', { name: 'Stepping' }).getByRole('button', { name: 'Finish this call' }).click()
    await expect(current).toContainText('%old =')
  })

  await test.step('memory, a watchpoint backwards, and the output', async () => {
    await page.getByRole('list', { name: 'Values' }).evaluate((list) => list.scrollTo(0, 1000))
    await page.getByRole('list', { name: 'Values' }).getByRole('button', { name: '→ 24' }).click()
    await expect(page.getByRole('list', { name: 'Memory' })).toContainText(/24\s+18 00 00 00/)
    await button('Break when +0 is written').click()
    await page.keyboard.press('Shift+F5')
    await expect(progress).toContainText('A watched place was written')
    await expect(line('%i =')).toContainText('= 1')
    await tab(/^Breakpoints 2/).click()
    await button(/^Remove %total/).click()
    await button(/^Remove %new/).click()
    await page.keyboard.press('F5')
    await expect(page.getByText('Returned i32 48')).toBeVisible()
    await tab('Output').last().click()
    await expect(page.getByRole('log')).toHaveText('sum 48')
  })

  await test.step('the trail of poison', async () => {
    await choose('scale')
    await timeline.getByRole('treeitem').filter({ hasText: 'instcombine-mul' }).first().click()
    await expect(line('%times = shl nsw')).toBeVisible()
    await choose('sum')
    await timeline.focus()
    await expect(async () => {
      await page.keyboard.press('End')
      await expect(view).toContainText('@sum(', { timeout: 500 })
      await expect(timeline.getByRole('treeitem').last()).toHaveAttribute('aria-selected', 'true', { timeout: 500 })
    }).toPass()
    await start('[3 x i32] [i32 1, i32 1000000000, i32 3]')
    await expect(page.getByRole('alert')).toContainText('argument 2 of @printf is poison, which noundef rules out')
    const trail = page.getByRole('list', { name: 'Trail of' })
    await expect(trail.getByRole('listitem').first()).toContainText('1000000000 << 3 does not fit in a signed i32')
    await expect(trail).toContainText('stored to memory')
    await expect(trail).toContainText('nsw was already in the input')
    await trail.getByRole('button', { name: 'Go back to this moment' }).first().click()
    await expect(current).toContainText('%times = shl nsw')
    await expect(page.getByRole('list', { name: 'Values' })).toContainText('1000000000')
  })

  await test.step('an unknown callee gets a result, and an endless loop is paused', async () => {
    await choose('wait')
    await expect(line('%reading')).not.toHaveCount(0)
    await page.keyboard.press('r')
    await dialog.getByRole('button', { name: 'Run', exact: true }).click()
    await page.getByLabel('Result of @sensor').fill('7')
    await button('Use it').click()
    await expect(line('%reading =')).toContainText('= 7')
    await page.keyboard.press('F5')
    await button('Pause').click()
    await expect(progress).toContainText('Paused')
    await expect(current).toContainText('br label %spin')
  })
})

const OWNER = `extern "C" int puts(const char *); struct Guard { ~Guard() {} };
namespace pool { void release(int *cell) { delete cell; } }
int main(int argc, char **argv) { Guard guard;
  int *cell = new int(argc);
  puts(argv[2]);
  pool::release(cell);
  return *cell;
}
`

test('takes a command line, follows the source, and goes back to a free', async ({ launch, write, folder }) => {
  write('owner.cpp', OWNER)
  execFileSync('clang++-22', ['-g', '-S', '-emit-llvm', 'owner.cpp'], { cwd: folder })
  const app = await launch(join(folder, 'owner.ll'))
  const { page } = app
  const { view, button, tab, choose, finished } = partsOf(page)
  await finished()
  await choose('main')
  await expect(view).toContainText('@main(')
  await page.keyboard.press('r')
  await page.getByLabel('Command line').fill(`-n 'two words'`)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('alert')).toContainText('after it was freed in @pool::release')
  const sourceLine = page.getByRole('listbox', { name: 'Source lines' }).getByRole('option', { selected: true })
  await expect(sourceLine).toContainText('7')
  // The value of an invoke stands once, and one whose line is wider than the view is still seen.
  await expect(view.locator('.cm-line', { hasText: 'invoke' }).locator('.run-value')).toHaveCount(0)
  await view.locator('.cm-editor').evaluate((editor) => (editor.style.width = '300px'))
  await expect(view.locator('.current-line .run-value')).toBeInViewport({ ratio: 0.9 })
  await button('Go back: freed here').click()
  await expect(view.locator('.current-line')).toContainText('operator delete')
  await expect(sourceLine).toContainText('2')
  await tab('Output').last().click()
  await expect(page.getByRole('log')).toHaveText('two words')

  // The lower pane gives back the room that it took for the run.
  const room = async () => (await view.boundingBox())!.height
  const during = await room()
  await app.clickMenu('endRun')
  await expect.poll(room).toBeGreaterThan(during)
})
