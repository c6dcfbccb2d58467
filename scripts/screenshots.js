// Takes the picture of the window that the README shows. After `npm run build`:
//   xvfb-run -a -s "-screen 0 1600x1000x24" node scripts/screenshots.js
import { _electron } from '@playwright/test'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { root } from './tools.js'

const settings = mkdtempSync(join(tmpdir(), 'irscope-screenshots-'))
const app = await _electron.launch({
  args: [root, join(root, 'resources', 'samples', 'tour.ll')],
  env: { ...process.env, XDG_CONFIG_HOME: settings },
  colorScheme: 'dark',
})
try {
  const page = await app.firstWindow()
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1440, 810))
  await page.getByRole('treeitem', { name: 'instcombine-mul' }).click()
  await page.getByRole('button', { name: 'Cancel' }).waitFor({ state: 'hidden' })
  await page.keyboard.press('.')
  await page.keyboard.press('F9')
  await page.keyboard.press('a')
  await page.getByRole('region', { name: 'Rewrite' }).waitFor()
  await page.locator('.cell.after').getByText('%at', { exact: true }).first().click()
  await page.getByText('Operands').waitFor()
  await page.mouse.move(0, 0)
  await page.screenshot({ path: join(root, 'docs', 'images', 'window.png') })
} finally {
  await app.close()
  rmSync(settings, { recursive: true, force: true })
}
