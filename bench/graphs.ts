/** The graphs, in the real window. It needs a display. */
import { _electron, type Page } from '@playwright/test'
import { generated, root, scratch, SHAPES, sqlite } from './inputs.ts'
import { heading, row } from './measure.ts'

/** Notes how long the layout's worker takes to answer, and each of the page's long tasks. */
const PROBES = `{
  window.layouts = []
  window.tasks = []
  const post = Worker.prototype.postMessage
  Worker.prototype.postMessage = function (message) {
    const start = performance.now()
    this.addEventListener('message', () => layouts.push(performance.now() - start), { once: true })
    post.call(this, message)
  }
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: 'longtask' })
}`

/** From a click on the tab to the frame after the graph is drawn. */
const OPEN_CFG = `new Promise((resolve) => {
  const start = performance.now()
  ;[...document.querySelectorAll('[role=tab]')].find((tab) => tab.textContent.trim() === 'CFG').click()
  const isDrawn = () => document.querySelector('.canvas')?._cyreg?.cy.nodes().length > 0
  const poll = () => requestAnimationFrame(isDrawn() ? () => resolve(performance.now() - start) : poll)
  poll()
})`

/** Moves the picture by 25 pixels in each frame, and gives the frames' lengths. */
const PAN = `(async () => {
  const { cy } = document.querySelector('.canvas')._cyreg
  const times = []
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 150; frame++) {
    cy.panBy({ x: 0, y: -25 * (frame < 100 ? 1 : -1) })
    const now = await new Promise(requestAnimationFrame)
    times.push(now - last)
    last = now
  }
  return times
})()`

const ms = (time: number): string => `${time.toFixed(0)} ms`
const quantile = (times: number[], share: number): string =>
  ms(times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)])

async function withFunction(file: string, name: string, measure: (page: Page) => Promise<void>): Promise<void> {
  const env = { ...process.env, XDG_CONFIG_HOME: scratch(`config-${Date.now()}`) }
  const app = await _electron.launch({ args: [root, file], env })
  const page = await app.firstWindow()
  await page.getByRole('treeitem').nth(1).waitFor()
  await page.getByRole('button', { name: 'Cancel' }).waitFor({ state: 'hidden', timeout: 120_000 })
  await page.keyboard.press('/')
  await page.keyboard.insertText(name)
  await page.getByRole('listbox', { name: 'Functions' }).getByText(name, { exact: true }).click()
  await page.getByRole('tabpanel').first().getByText(`@${name}`).first().waitFor()
  await page.evaluate(PROBES)
  await measure(page)
  await app.close()
}

export async function graphs(): Promise<void> {
  heading('Graphs', 'Measured', 'Target')
  await withFunction(
    generated('500-blocks.ll', () => SHAPES['many blocks'](500)),
    'f',
    async (page) => {
      await page.evaluate(OPEN_CFG)
      for (let count = 2; count <= 6; count++) {
        await page.getByRole('button', { name: 'Names only' }).click()
        while ((await page.evaluate<number>('layouts.length')) < count) await page.waitForTimeout(100)
      }
      const [first, ...later] = await page.evaluate<number[]>('layouts')
      row('Layout of 501 blocks, there and back, median', quantile(later, 0.5), '50 ms')
      row('The first, with the worker’s start', ms(first), '')
    },
  )

  await withFunction(sqlite(), 'sqlite3VdbeExec', async (page) => {
    const longest = async (): Promise<string> => {
      const tasks = await page.evaluate<number[]>('tasks.splice(0)')
      return tasks.length > 0 ? quantile(tasks, 1) : 'under 50 ms'
    }
    row('The CFG of `sqlite3VdbeExec` shows', ms(await page.evaluate<number>(OPEN_CFG)), '1,000 ms')
    row('The longest task meanwhile', await longest(), '100 ms')
    for (const [zoom, keys] of Object.entries({ readable: '', 'a quarter': '------', 'the whole graph': '0' })) {
      for (const key of keys) await page.keyboard.press(key)
      const frames = await page.evaluate<number[]>(PAN)
      row(
        `Panning, zoomed to ${zoom}: a frame, median and 95th percentile`,
        `${quantile(frames, 0.5)}, ${quantile(frames, 0.95)}`,
        '17 ms',
      )
    }
    row('The longest task meanwhile', await longest(), '100 ms')
  })
}
