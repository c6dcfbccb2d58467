/** Each action of the window on every kind and size of module. It needs a display. */
import type { Page } from '@playwright/test'
import { finished, launch, longestTask } from '../window.ts'
import { tabulate, type Figures } from './table.ts'

const PATIENCE_MS = 60_000

const has = (selector: string): string => `document.querySelector('${selector}')`
const textOf = (selector: string): string => `(${has(selector)}?.textContent ?? '')`
const VIEW = textOf('[role=tabpanel]')
const INSPECTOR = textOf('[aria-label=Inspector]')
const GRAPH = `${has('.canvas')}?._cyreg?.cy.nodes().length > 0 || ${has('.cover')}`

/** What the user does, and what is true of the page once the answer shows. */
type Action = [act: (page: Page) => Promise<unknown>, shows: string]

const tab = (name: string, shows: string): Action => [
  (page) => page.getByRole('tab', { name, exact: true }).dispatchEvent('click'),
  `${has(`[role=tab][aria-selected=true]`)}.textContent.trim() === '${name}' && (${shows})`,
]

const typing = (key: string, text: string, shows: string): Action => [
  async ({ keyboard }) => {
    await keyboard.press(key)
    await keyboard.insertText(text)
  },
  shows,
]

const key = (name: string, shows: string): Action => [({ keyboard }) => keyboard.press(name), shows]

const ACTIONS: Record<string, Action> = {
  'Filter the functions': typing(
    '/',
    'work',
    `/^\\s*work/m.test(${has('[aria-label=Functions][role=listbox]')}.innerText)`,
  ),
  'Open a function': [
    (page) => page.getByRole('listbox', { name: 'Functions' }).getByText('work', { exact: true }).click(),
    `${VIEW}.includes('@work')`,
  ],
  'Step, in Code': key(']', `/@work\\s+after/.test(${VIEW})`),
  Diff: tab('Diff', has('.cell.removed')),
  CFG: tab('CFG', GRAPH),
  'Use-def': tab('Use-def', GRAPH),
  Types: tab('Types', GRAPH),
  Calls: tab('Calls', GRAPH),
  Metadata: tab('Metadata', GRAPH),
  Overview: tab('Overview', `${VIEW}.includes('mem2reg')`),
  Code: tab('Code', has('.cm-line .t-opcode')),
  Hover: [
    async (page) => {
      await page.locator('.cm-content').press('Control+Home')
      await page.locator('.cm-line .t-local').first().hover()
    },
    has('[role=tooltip]'),
  ],
  'Inspect a value': [(page) => page.locator('.cm-line .t-local').nth(2).click(), `${INSPECTOR}.includes('Type')`],
  'Blame each line': key('b', has('.gutter-cell.blame')),
  'Inspect a global': [
    (page) => page.locator('.cm-line .t-global').first().click(),
    `${INSPECTOR}.includes('Linkage')`,
  ],
  'Find in the module': [
    async (page) => {
      await page.keyboard.press('Control+Shift+F')
      await page.getByLabel('Find in the module').fill('@work(')
    },
    `[...document.querySelectorAll('[role=option]')].some((row) => row.textContent.includes('@work('))`,
  ],
  'Go to a symbol': [
    async (page) => {
      await page.keyboard.press('Control+P')
      await page.getByRole('dialog').getByRole('combobox').fill('work')
    },
    `${textOf('dialog[open] [role=option]')}.includes('work')`,
  ],
}

async function measure(file: string): Promise<Figures> {
  const figures: Figures = {}
  let start = performance.now()
  const note = (name: string): void => void (figures[name] = ((performance.now() - start) / 1000).toFixed(1))
  const { app, page } = await launch(file)
  note('Launch to code')
  await finished(page)
  note('Launch to full timeline')
  for (const [name, [act, shows]] of Object.entries(ACTIONS)) {
    start = performance.now()
    await act(page)
    // The page allows no `eval`, which Playwright's own waiting needs.
    await page.evaluate(`new Promise((resolve, reject) => {
      const poll = () => requestAnimationFrame(() => ((${shows}) ? resolve() : poll()))
      poll()
      setTimeout(() => reject(new Error('${name} shows nothing')), ${PATIENCE_MS})
    })`)
    note(name)
  }
  figures['Longest task'] = await longestTask(page)
  await app.close()
  return figures
}

export const everyAction = (): Promise<void> => tabulate('Seconds', measure)
