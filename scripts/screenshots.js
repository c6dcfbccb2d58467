// Takes the pictures of the window that the docs show. After `npm run build`:
//   xvfb-run -a -s "-screen 0 1600x1000x24" node scripts/screenshots.js [NAME…]
import { _electron } from '@playwright/test'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { root } from './tools.js'

/** By file name. `prepare` starts from the place at which the sample opens. */
const PICTURES = {
  welcome: { theme: 'light' },
  window: {
    theme: 'dark',
    sample: 'One rewrite at a time',
    async prepare(page) {
      await page.getByRole('treeitem', { name: 'instcombine-mul', selected: true }).waitFor()
      for (const key of ['.', 'F9', 'a']) await page.keyboard.press(key)
      await page.getByRole('region', { name: 'Rewrite' }).waitFor()
      await page.locator('.cell.after').getByText('%at', { exact: true }).first().click()
      await page.getByText('Operands').waitFor()
      await page.mouse.move(0, 0)
    },
  },
  reading: {
    theme: 'light',
    sample: 'Reading C++',
    async prepare(page) {
      await page.getByText('@geometry::Lock::~Lock').first().click()
      await page.keyboard.press('Shift+F12')
      await page.getByRole('listbox', { name: 'Found' }).waitFor()
      await page.locator('.t-demangled', { hasText: 'cross' }).hover()
      await page.getByRole('tooltip').waitFor()
    },
  },
  overview: {
    theme: 'dark',
    sample: 'Reading C++',
    async prepare(page) {
      for (const key of ['o', 'Control+j', 'Control+i']) await page.keyboard.press(key)
      await page.getByRole('button', { name: 'mem2reg', exact: true }).click()
      await page.mouse.move(0, 0)
    },
  },
  culprit: {
    theme: 'light',
    sample: 'A real miscompilation',
    async prepare(page) {
      const button = (name) => page.getByRole('button', { name, exact: true })
      for (const name of ['Check every step', 'Find the pass that broke it', 'Find it']) await button(name).click()
      await page.locator('.parting-line').nth(1).waitFor()
      await button('Check every step').waitFor({ timeout: 120_000 })
      await page.mouse.move(0, 0)
    },
  },
  running: {
    theme: 'dark',
    sample: 'Where poison came from',
    async prepare(page) {
      await page.keyboard.press('r')
      await page.getByRole('dialog').getByRole('button', { name: 'Run', exact: true }).click()
      await page.getByText('was already in the input').waitFor()
      await page.mouse.move(0, 0)
    },
  },
  graph: {
    theme: 'light',
    sample: 'Loops in the flow graph',
    async prepare(page) {
      await page.getByRole('treeitem', { name: 'simplifycfg', selected: true }).waitFor()
      // The graph is framed when its tab opens.
      for (const key of ['Control+1', 'Control+j', 'Control+3']) await page.keyboard.press(key, { delay: 300 })
      await page.locator('canvas').first().waitFor()
    },
  },
}

/** For a graph to settle, and for demangled names to arrive. */
const SETTLE_MS = 1000

for (const [name, { theme, sample, prepare }] of Object.entries(PICTURES)) {
  if (process.argv.length > 2 && !process.argv.includes(name)) continue
  const settings = mkdtempSync(join(tmpdir(), 'irscope-screenshots-'))
  const env = { ...process.env, XDG_CONFIG_HOME: settings }
  const app = await _electron.launch({ args: [root], env, colorScheme: theme })
  try {
    const page = await app.firstWindow()
    await page.getByRole('heading', { name: 'Samples' }).waitFor()
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1440, 810))
    if (sample) {
      await page.getByRole('button', { name: sample }).click()
      await page.getByRole('treeitem').nth(1).waitFor()
      await page.getByRole('button', { name: 'Cancel' }).waitFor({ state: 'hidden' })
      await prepare(page)
    }
    await page.waitForTimeout(SETTLE_MS)
    await page.screenshot({ path: join(root, 'docs', 'images', `${name}.png`) })
  } finally {
    await app.close()
    rmSync(settings, { recursive: true, force: true })
  }
}
