import { expect, test } from './app'
import { checkAccessibility as check } from './axe'
import { partsOf } from './window'

test('axe finds no violation in any view, pane or dialog', async ({ launch }) => {
  const app = await launch()
  const { page } = app
  const { view, step } = partsOf(page)
  await expect(page.getByRole('heading', { name: 'Samples' })).toBeVisible()
  await check(page, 'welcome')

  await page.getByRole('button', { name: 'One rewrite at a time' }).click()
  await expect(step).toContainText('instcombine-mul')
  await page.keyboard.press('.')
  await view.locator('.cell.after .t-local').first().click()
  await page.keyboard.press('Shift+F12')
  await page.keyboard.press('Control+1')
  await view.locator('.t-global').first().hover()
  await expect(page.getByRole('tooltip')).toBeVisible()
  for (const theme of ['light', 'dark']) {
    await app.clickMenu(`theme-${theme}`)
    await page.waitForFunction((theme) => matchMedia(`(prefers-color-scheme: ${theme})`).matches, theme)
    await check(page, theme)
  }

  for (const tab of await page.getByRole('tab').all()) {
    await tab.click()
    const panel = `#${await tab.getAttribute('aria-controls')}`
    await expect(page.locator(panel)).not.toBeEmpty()
    await check(page, await tab.innerText(), panel)
  }

  for (const key of ['Control+k', 'Control+p', '?', 'Shift+K', 'e', 'Shift+E', 'Control+e', 'Control+Shift+R']) {
    await page.keyboard.press(key)
    await expect(page.getByRole('dialog')).toBeVisible()
    await check(page, key, 'dialog')
    await page.keyboard.press('Escape')
    await expect(page.getByRole('dialog')).toBeHidden()
  }

  // A key that comes in the same frame as Escape must not be undone by the closing of the dialog before.
  for (const [key, name] of Array(3)
    .fill([
      ['?', /Key/],
      ['e', /Pipeline/i],
      ['e', /Pipeline/i],
    ])
    .flat()) {
    await Promise.all([page.keyboard.press('Escape'), page.keyboard.press(key)])
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))
    await expect(page.getByRole('dialog', { name })).toBeVisible()
  }
})
