import AxeBuilder from '@axe-core/playwright'
import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { _electron } from '@playwright/test'
import { expect, root, sample, test } from './app'
import { partsOf } from './window'

const WITH_HOME = `define i32 @f(i32 %x) {
  call void asm "/home/lovelace/a.s", ""()
  %y = mul i32 %x, 8
  ret i32 %y
}

define void @g() {
  ret void
}
`

const irscope = (env, ...args) => {
  const { status, stderr } = spawnSync(process.execPath, [join(root, 'bin', 'irscope.cjs'), ...args], { env })
  expect(status, String(stderr)).toBe(0)
}

const pagesOf = (path: string) => readFileSync(path, 'latin1').match(/\/Type \/Page\b/g)?.length ?? 0

test('the dialog shows what goes in, and writes that', async ({ launch, write, folder }) => {
  const { page, answerDialog, clickMenu } = await launch(write('a.ll', WITH_HOME))
  const { view, button } = partsOf(page)
  const dialog = page.getByRole('dialog')
  const preview = dialog.getByRole('region', { name: 'Preview' })
  await expect(view).toContainText('@f')
  await page.keyboard.press('Control+e')
  await expect(preview.locator('iframe').contentFrame().locator('body')).toContainText('"~/a.s"')
  await expect(preview).toContainText('Written as ~: /home/lovelace')

  await dialog.getByLabel('Step numbers').fill('900')
  await expect(preview).toContainText("no step '900'")
  await expect(button('Export…')).toBeDisabled()
  await dialog.getByLabel('Step numbers').fill('0')
  await dialog.getByRole('checkbox', { name: 'g', exact: true }).check()
  await dialog.getByLabel('graphs').uncheck()
  await dialog.getByLabel('Keep home folders').check()
  await dialog.getByLabel('Markdown').check()
  await expect(button('Export…')).toBeEnabled()
  await expect(preview).toContainText('2 functions, 2 steps, the command')
  await expect(preview).toContainText('Kept: /home/lovelace')
  const shown = await preview.getByRole('textbox').inputValue()
  await answerDialog(join(folder, 'r.md'))
  await button('Export…').click()
  await expect(page.getByRole('status')).toContainText('r.md')
  expect(readFileSync(join(folder, 'r.md'), 'utf8')).toBe(shown)

  await clickMenu('export-report')
  await expect(dialog.getByLabel('Keep home folders')).not.toBeChecked()
  await dialog.getByLabel('PDF').check()
  await answerDialog(join(folder, 'r.pdf'))
  await button('Export…').click()
  await expect(page.getByRole('status')).toContainText('r.pdf', { timeout: 30_000 })
  expect(pagesOf(join(folder, 'r.pdf'))).toBeGreaterThan(0)

  await answerDialog(join(folder, 'f.ll'))
  await clickMenu('save-function')
  await expect(page.getByRole('status')).toContainText('f.ll')
  expect(readFileSync(join(folder, 'f.ll'), 'utf8').match(/@[fg]/g)).toEqual(['@f'])
})

test('the command line prints a PDF with no display', ({ env, folder }) => {
  const [recording, pdf] = [join(folder, 'r.irdb'), join(folder, 'r.pdf')]
  irscope(env, 'opt', sample, '--save', recording)
  irscope({ ...env, DISPLAY: undefined, WAYLAND_DISPLAY: undefined }, 'report', recording, '-f', 'weigh', '-o', pdf)
  expect(pagesOf(pdf)).toBeGreaterThan(3)
  expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith('irscope'))).toEqual([])
})

/** A window with none of the app's guards stands in for a colleague's browser. */
const BROWSER = `const { app, BrowserWindow } = require('electron')
app.whenReady().then(() => new BrowserWindow({ width: 1280, height: 800 }).loadURL('about:blank'))`

test('the HTML file steps by keys and clicks, and loads nothing', async ({ env, folder, write }) => {
  const [recording, html] = [join(folder, 'r.irdb'), join(folder, 'r.html')]
  irscope(env, 'opt', sample, '--save', recording)
  irscope(env, 'report', recording, '-f', 'weigh', '-f', 'scale', '-o', html)
  const browser = await _electron.launch({ args: [write('browser.cjs', BROWSER)], env })
  try {
    const page = await browser.firstWindow()
    const events: string[] = []
    page.on('request', (request) => events.push(request.url()))
    page.on('console', (message) => message.type() === 'error' && events.push(message.text()))
    await page.goto(pathToFileURL(html).href)
    const step = page.locator('.step:visible')
    await expect(step).toHaveCount(0)
    await page.keyboard.press('ArrowRight')
    await page.keyboard.press(']')
    await expect(step.getByRole('heading')).toHaveText('mem2reg')
    await page.getByRole('link', { name: 'simplifycfg' }).first().click()
    await expect(step.locator('svg')).toContainText('%for.inc')
    expect(events).toEqual([pathToFileURL(html).href])

    for (const [colorScheme, fill] of [
      ['light', 'rgb(255, 255, 255)'],
      ['dark', 'rgb(22, 25, 30)'],
    ] as const) {
      await page.emulateMedia({ colorScheme })
      await expect(step.locator('svg rect').first()).toHaveCSS('fill', fill)
    }
    await page.getByRole('button', { name: 'Back' }).click()
    await expect(step.getByRole('heading')).toHaveText('instsimplify')
    await page.keyboard.press('n')
    await expect(step).toContainText('@scale')
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().withTags(['wcag2a', 'wcag2aa']).analyze()
    expect(violations.map(({ id }) => id)).toEqual([])

    await page.emulateMedia({ media: 'print' })
    await expect(step).toHaveCount(11)
  } finally {
    await browser.close()
  }
})
