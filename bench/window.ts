/** The real window. It needs a display. */
import { _electron, type ElectronApplication, type Page } from '@playwright/test'
import { rmSync } from 'node:fs'
import { generated, huge, root, sample, scratch, SHAPES, sqlite, sqliteDebug } from './inputs.ts'
import { heading, row } from './measure.ts'

const TEN_MINUTES = 600_000
const VIEW_TEXT = "document.querySelector('[role=tabpanel]').textContent"

const UNTIL_CODE = `new Promise(function poll(resolve) {
  if (/define /.test(document.querySelector('[role=tabpanel]')?.textContent)) resolve()
  else requestAnimationFrame(() => poll(resolve))
})`

/** Notes each long task, and the time from each key to the frame in which the view has changed. */
const WATCH = `
  window.longTasks = []
  window.stepTimes = []
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration))).observe({
    type: 'longtask',
    buffered: true,
  })
  addEventListener('keydown', ({ timeStamp }) => {
    const before = ${VIEW_TEXT}
    const poll = () => {
      const elapsed = performance.now() - timeStamp
      if (${VIEW_TEXT} !== before) stepTimes.push(elapsed)
      else if (elapsed < 250) requestAnimationFrame(poll)
      else stepTimes.push(elapsed)
    }
    if (window.timesKeys) requestAnimationFrame(poll)
  }, { capture: true })`

/** Holds `]` and then `[` at a hundred presses a second, and gives how long the view goes on changing afterwards. */
const HOLD = `(async () => {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
  for (let press = 0; press < 200; press++) {
    await pause(10)
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: press % 10 < 5 ? ']' : '[', repeat: true, bubbles: true }))
  }
  const released = performance.now()
  let changed = released
  new MutationObserver(() => (changed = performance.now())).observe(document.querySelector('[role=tabpanel]'), {
    subtree: true,
    childList: true,
    characterData: true,
  })
  await pause(1000)
  return changed - released
})()`

/** With fresh settings, so that no remembered place or pane plays a part. It resolves once code shows. */
export async function launch(file: string): Promise<{ app: ElectronApplication; page: Page }> {
  const settings = scratch('config')
  rmSync(settings, { recursive: true, force: true })
  const app = await _electron.launch({ args: [root, file], env: { ...process.env, XDG_CONFIG_HOME: settings } })
  const page = await app.firstWindow()
  await page.waitForURL('irscope://app/', { waitUntil: 'commit' })
  await page.evaluate(UNTIL_CODE)
  await page.evaluate(WATCH)
  return { app, page }
}

export const finished = (page: Page): Promise<void> =>
  page.getByRole('button', { name: 'Cancel' }).waitFor({ state: 'hidden', timeout: TEN_MINUTES })

/** Since it was last asked for. The browser reports no task under 50 ms. */
export async function longestTask(page: Page): Promise<string> {
  const tasks: number[] = await page.evaluate('longTasks.splice(0)')
  return tasks.length > 0 ? `${Math.max(...tasks).toFixed(0)} ms` : 'under 50 ms'
}

export async function opening(): Promise<void> {
  const columns = ['Launch to code', 'Launch to full timeline', 'Longest task meanwhile', 'Peak memory, all processes']
  heading('Open in the window', ...columns)
  const files = {
    'The sample': sample,
    SQLite: sqlite(),
    'SQLite -g': sqliteDebug(),
    '100,000 functions': generated('100000-functions.ll', () => SHAPES['many functions'](100_000)),
    'SQLite × 11, over 200 MB': huge(),
  }
  for (const [name, file] of Object.entries(files)) {
    const start = performance.now()
    const elapsed = (): string => `${((performance.now() - start) / 1000).toFixed(2)} s`
    const { app, page } = await launch(file)
    const firstView = elapsed()
    await finished(page)
    const done = elapsed()
    const peaks = await app.evaluate(({ app }) => app.getAppMetrics().map(({ memory }) => memory.peakWorkingSetSize))
    row(
      name,
      firstView,
      done,
      await longestTask(page),
      `${(peaks.reduce((sum, peak) => sum + peak) / 1024).toFixed(0)} MB`,
    )
    await app.close()
  }
}

export async function stepping(): Promise<void> {
  heading('Step in the window', 'Key to frame, median', '95th percentile', 'Longest task', 'Settles after a held key')
  const { app, page } = await launch(sqlite())
  await finished(page)
  for (const name of ['jsonTranslateTextToBlob', 'sqlite3VdbeExec']) {
    await page.getByLabel('Filter functions').fill(name)
    await page.keyboard.press('Enter')
    await page.getByRole('option', { name, selected: true }).waitFor()
    for (const view of ['Diff', 'Code']) {
      await page.getByRole('tab', { name: view }).click()
      await page.waitForTimeout(500)
      await page.evaluate('longTasks.length = 0; window.timesKeys = true')
      for (const key of ']]]]][[[[['.repeat(4)) {
        await page.keyboard.press(key)
        await page.waitForTimeout(260)
      }
      const times: number[] = await page.evaluate('window.timesKeys = false; stepTimes.splice(0).sort((a, b) => a - b)')
      const at = (share: number): string => `${times[Math.floor(times.length * share)].toFixed(0)} ms`
      const settles: number = await page.evaluate(HOLD)
      row(`${name}, ${view}`, at(0.5), at(0.95), await longestTask(page), `${settles.toFixed(0)} ms`)
    }
  }
  await app.close()
}
