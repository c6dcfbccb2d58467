import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { MISCOMPILES } from '../src/testing/miscompiles'
import { expect, test } from './app'
import { checkAccessibility } from './axe'
import { answerQuestions } from './llvm'
import { partsOf } from './window'

test('the sample shows a real miscompilation side by side, with no LLVM installed', async ({ launch, env, folder }) => {
  env.PATH = folder
  const app = await launch()
  const { page } = app
  const { view, button, row, dock, tab } = partsOf(page)
  const [before, after] = ['Before', 'After'].map((name) => page.getByRole('region', { name, exact: true }))
  await page.getByRole('button', { name: 'A real miscompilation' }).click()
  await expect(view).toContainText('optimised, to 50 mm')

  await test.step('the search stops both runs at the first value that differs', async () => {
    await page.keyboard.press('Control+b')
    await checkAccessibility(page, 'the form', 'dialog')
    await page.keyboard.press('Enter')
    await expect(before.locator('.parting-line')).toHaveText(/%cond.i = select i1 %cmp.i.*= 1$/, { timeout: 30_000 })
    await expect(after.locator('.parting-line')).toHaveText(/%cond.i = select i1 false.*= 10$/)
    await expect(view.getByRole('heading').first()).toHaveText(/IndVarSimplifyPass broke @grow/)
    await expect(view).toContainText('i32 1 before, i32 10 after')
    await expect(view).toContainText('3 degrees"…')
    await expect(row('IndVarSimplify').getByRole('img', { name: 'refuted' })).toBeVisible()
    await checkAccessibility(page, 'the result')
  })

  await test.step('each side moves by itself, both ways', async () => {
    await page.keyboard.press('F10')
    await expect(after.locator('.current-line')).toContainText('@printf')
    await expect(before.locator('.current-line')).toContainText('%add =')
    await page.keyboard.press('y')
    await page.keyboard.press('Shift+F10')
    await expect(before.locator('.current-line')).toContainText('%cond.i =')
    await page.keyboard.press('F5')
    await expect(page.getByRole('log')).toContainText('The plant is 41 mm tall.')
    await after.getByRole('button', { name: 'Resume', exact: true }).click()
    await expect(page.getByRole('log')).toContainText('The plant is 50 mm tall.')
  })

  await test.step('without an opt, the bug report holds the IR as it is', async () => {
    await button('Reduce').click()
    await expect(view).toContainText(/It is not reduced: .*none is installed/, { timeout: 30_000 })
    await tab('Bug report').click()
    await expect(page.getByLabel('bug-report.md')).toHaveValue(/IndVarSimplifyPass.*select i1 false/s)
  })

  await test.step('a refuted verdict opens in the same way', async () => {
    await app.clickMenu('endRun')
    await tab('Code').click()
    await expect(page.getByRole('heading', { name: 'Inspector' })).toBeInViewport()
    await row('IndVarSimplify').click()
    await page.keyboard.press('v')
    await expect(dock).toContainText('On @grow(): They differ in the output', { timeout: 30_000 })
    await button('Debug side by side').click()
    await expect(view).toContainText('@grow()')
    await expect(after.locator('.current-line')).toContainText('%add =')
  })

  await test.step('the rows get their verdicts while the window is used', async () => {
    await page.keyboard.press('Shift+V')
    await page.getByLabel('Filter steps by pass').fill('SROA')
    await expect(row('SROA').getByRole('img', { name: /tested|proved/ })).toBeVisible({ timeout: 30_000 })
    await expect(page.getByRole('region', { name: 'Verdicts' })).toContainText(/1 refuted.*\d+ (tested|proved)/s)
  })
})

test('a test of one’s own runs only if agreed to and until cancelled, and its culprit is reduced', async ({
  launch,
  write,
  folder,
}) => {
  const { text } = MISCOMPILES.find(({ passes }) => passes === 'constraint-elimination')!
  const app = await launch(write('offsets.ll', text))
  const { page } = app
  const { view, button, tab, row, choose, finished } = partsOf(page)
  await finished()
  await answerQuestions(app, 'Run')
  const compile = 'opt-22 -passes=dce,constraint-elimination,adce -S offsets.ll -o out.ll'
  await page.evaluate((typed) => window.irscope.recordCommand(typed), { command: compile, folder, functions: [] })
  await expect(button(/^opt-22/)).toBeVisible()
  await choose('f')
  await expect(row('ConstraintElimination')).toBeVisible()

  async function search(command: string, answer: string) {
    const asked = await answerQuestions(app, answer)
    await page.keyboard.press('Control+b')
    await page.getByLabel('A test of your own').check()
    await page.getByLabel('Test command').fill(command)
    await page.keyboard.press('Enter')
    await expect.poll(asked).toEqual([expect.stringContaining(`Run this test?\n${command.split(' ')[0]}`)])
  }
  await search('touch declined', 'Cancel')
  await expect(button('Find the pass that broke it…')).toBeVisible()
  expect(existsSync(join(folder, 'declined'))).toBe(false)
  await search('tail -f {}', 'Run')
  await expect(view).toContainText('Testing with -opt-bisect-limit=0')
  await view.getByRole('button', { name: 'Cancel' }).click()
  await expect(button('Find the pass that broke it…')).toBeVisible()
  await search('lli-22 {}', 'Run')
  await expect(view).toContainText('ConstraintEliminationPass broke @f', { timeout: 30_000 })
  await expect(view).toContainText('first fails at -opt-bisect-limit=2')
  await expect(view.getByRole('insertion')).toHaveText(['+ %code = select i1 true, i32 10, i32 20'])
  await expect(page.getByRole('region', { name: 'After' }).locator('.parting-line')).toContainText('select i1 true')

  await button('Reduce').click()
  await expect(page.getByLabel('reduced.ll')).toHaveValue(/RUN: .*-passes=constraint-elimination/, { timeout: 60_000 })
  await app.answerDialog(join(folder, 'small.ll'))
  await button('Save…').click()
  await expect(page.getByText('Saved to')).toBeVisible()
  expect(readFileSync(join(folder, 'small.ll'), 'utf8')).toBe(await page.getByLabel('reduced.ll').inputValue())
  await tab('Bug report').click()
  await button('Copy').click()
  const clipboard = () => app.electron.evaluate(({ clipboard }) => clipboard.readText())
  await expect.poll(clipboard).toMatch(/^# `ConstraintEliminationPass` miscompiles/)
  await checkAccessibility(page, 'the report', '[role=tabpanel]')
})
