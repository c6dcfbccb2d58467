/** The real window. It needs a display. */
import { _electron } from '@playwright/test'
import { huge, root, sample, scratch, sqlite, sqliteDebug } from './inputs.ts'
import { heading, row } from './measure.ts'

const TEN_MINUTES = 600_000

export async function opening(): Promise<void> {
  heading('Open in the window', 'Launch to code', 'Launch to full timeline', 'Peak memory, all processes')
  const files = {
    'The sample': sample,
    SQLite: sqlite(),
    'SQLite -g': sqliteDebug(),
    'SQLite × 11, over 200 MB': huge(),
  }
  for (const [name, file] of Object.entries(files)) {
    const start = performance.now()
    const elapsed = (): string => `${((performance.now() - start) / 1000).toFixed(2)} s`
    const app = await _electron.launch({
      args: [root, file],
      env: { ...process.env, XDG_CONFIG_HOME: scratch('config') },
    })
    const page = await app.firstWindow()
    await page.waitForFunction("/define /.test(document.querySelector('[role=tabpanel]:not([hidden])')?.textContent)")
    const firstView = elapsed()
    await page.getByRole('button', { name: 'Cancel' }).waitFor({ state: 'hidden', timeout: TEN_MINUTES })
    const done = elapsed()
    const peaks = await app.evaluate(({ app }) => app.getAppMetrics().map(({ memory }) => memory.peakWorkingSetSize))
    row(name, firstView, done, `${(peaks.reduce((sum, peak) => sum + peak) / 1024).toFixed(0)} MB`)
    await app.close()
  }
}
