import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { compile, tool } from '../src/testing/llvm'
import { expect, test } from './app'
import { answerQuestions, PROGRAM } from './llvm'
import { manyMultiplications, partsOf, repeated, SMALL } from './window'

const notice = (page: Page, text: string) => page.getByRole('status').filter({ hasText: text })

async function typeCommand(page: Page, command: string, folder: string, functions = '') {
  const dialog = page.getByRole('dialog', { name: 'Record a command' })
  await page.getByRole('button', { name: /^Record/ }).click()
  await expect(dialog.getByLabel('Folder')).not.toHaveValue('')
  await dialog.getByLabel('Folder').fill(folder)
  await dialog.getByLabel('Functions').fill(functions)
  await dialog.getByLabel('Command', { exact: true }).fill(command)
  await page.keyboard.press('Enter')
}

test('a real clang is recorded, with its remarks and the module at any step', async ({ launch, write, folder }) => {
  const source = write('geo.cpp', PROGRAM)
  const entries = ['other', 'geo'].map((name) => ({
    directory: folder,
    file: `${name}.cpp`,
    command: `clang++-22 -O2 -c ${name}.cpp -o ${name}.o`,
  }))
  const app = await launch()
  const { page } = app
  const { view, dock, step, tab, button, timeline, functions, finished } = partsOf(page)
  const dialog = page.getByRole('dialog')

  await test.step('nothing runs without a yes, and a failure keeps the dialog', async () => {
    const asked = await answerQuestions(app, 'Cancel')
    await typeCommand(page, 'clang++-22 -c geo.cpp', folder)
    await expect.poll(asked).toEqual([expect.stringContaining(`clang++-22 -c geo.cpp\n\nin ${folder}`)])
    expect(existsSync(join(folder, 'geo.o'))).toBe(false)

    await answerQuestions(app, 'Run')
    await app.answerDialog(write('compile_commands.json', JSON.stringify(entries)))
    await button('from compile_commands.json…').click()
    await dialog.getByRole('option', { name: 'other.cpp' }).click()
    await button('Record').click()
    await expect(dialog.getByRole('alert')).toContainText('other.cpp')
  })

  await test.step('the output is that of a plain run', async () => {
    await dialog.getByLabel('Filter entries').fill('geo.c')
    await page.keyboard.press('Enter')
    await button('Record').click()
    await finished()
    const plain = tool('clang++-22', ['-O2', '-c', source, '-o', '-'])
    expect(readFileSync(join(folder, 'geo.o'), 'latin1')).toBe(plain)
  })

  await test.step('a remark leads to its step, which is listed though it changed nothing', async () => {
    await functions.getByRole('option').filter({ hasText: 'total' }).click()
    await tab(/Remarks/).click()
    await expect(async () => {
      const [listed, all] = (await dock.getByText(/^\d+ of \d+$/).innerText()).split(' of ').map(Number)
      expect(listed).toBeLessThan(all)
      expect(await tab(/Remarks/).innerText()).toMatch(new RegExp(`Remarks\\s*${listed}$`))
    }).toPass()
    await dock.getByLabel('Filter remarks').fill('missed not vectorized')
    await dock
      .getByRole('option')
      .filter({ hasText: /loop not vectorized\s*geo.cpp:6/ })
      .click()
    await expect(step).toContainText('LoopVectorize')
    await expect(step).toHaveAttribute('aria-level', '1')
    await tab('Debugger').click()
    await expect(dock).toContainText('reorder floating-point operations')
  })

  await test.step('a fragment offers no replacement, and leads to a whole module', async () => {
    await view.getByText('fmul').first().click()
    await expect(page.getByRole('button', { name: /Break on change/ })).toBeVisible()
    await expect(button('Replace all uses with…')).toBeHidden()
    await tab('Metadata').click()
    const note = page.getByRole('note').filter({ hasText: 'The module was not dumped at this step' })
    await expect(note).toContainText('Save this step’s module')
    await note.getByRole('button', { name: /Go to step/ }).click()
    await expect(note).toBeHidden()
    await tab('Code').click()
  })

  await test.step('the module after a step is valid, and comes with its command', async () => {
    await page.getByLabel('Filter steps by pass').fill('inliner')
    await timeline.getByText('Inliner', { exact: true }).first().click()
    await expect(view).toContainText('fmul')
    await expect(dock).toContainText(/'geo::slow' not inlined into 'geo::total'/)
    await app.answerDialog(join(folder, 'step.ll'))
    await button('Save module').click()
    await expect(notice(page, 'step.ll')).toBeVisible()
    const module = readFileSync(join(folder, 'step.ll'), 'utf8')
    expect(tool('opt-22', ['-S', '-passes=verify'], module)).toMatch(/define .*total[^}]* fmul /)
    await button('Copy module').click()
    await expect.poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText())).toBe(module)
    await expect(dock.locator('code').last()).toContainText(/clang\+\+-22 .*-print-module-scope .*geo.cpp/)
  })
})

test('the picker runs an installed opt, shows its crash, and returns to the built-in passes', async ({
  launch,
  write,
}) => {
  const { page } = await launch(write('small.ll', SMALL))
  const { view, dock, step, row, timeline, button, finished } = partsOf(page)
  const pick = () => button(/^Pipeline/).click()
  async function type(passes: string) {
    await pick()
    await page.getByRole('combobox', { name: 'opt' }).selectOption({ label: 'opt-22' })
    await page.getByLabel('-passes=').fill(passes)
    await page.keyboard.press('Enter')
  }
  await finished()
  await pick()
  await page.getByRole('group', { name: 'LLVM 22' }).first().getByText('-O2').click()
  await expect(button(/opt-22 -O2/)).toBeVisible()
  await row('SROA').click()
  await expect(view).toContainText('%m = mul i32 %x, 8')

  await type('nonsense')
  await expect(page.getByRole('alert')).toContainText("unknown pass name 'nonsense'")
  await expect(step).toContainText('SROA')

  await type("-passes='function(sroa,trigger-crash-function)'")
  await expect(page.getByRole('alert')).toContainText(/The compiler crashed in TriggerCrash\w* on scale/)
  await expect(step).toContainText(/TriggerCrash.*failed/)
  await expect(timeline.getByRole('treeitem').last()).toContainText('failed')
  await expect(view).toContainText('%m = mul i32 %x, 8')
  await expect(dock).toContainText('Running pass "trigger-crash-function" on function "scale"')

  await pick()
  await button('default').click()
  await expect(row('instcombine-mul')).toContainText('×2')
})

test('an outline fetches what is opened or matched, and asks first when it is another’s', async ({
  launch,
  write,
  folder,
  env,
}) => {
  write(
    'many.ll',
    repeated(5, (index) => manyMultiplications(['a', 'b', 'c1', 'c2', 'd'][index], 2)),
  )
  const app = await launch()
  const { page } = app
  const { view, row, button, choose, finished } = partsOf(page)
  await answerQuestions(app, 'Run')
  await typeCommand(page, 'opt-22 -passes=sroa,dce,instcombine -disable-output many.ll', folder, 'a')
  await finished()
  await expect(page.getByText('1 fetched')).toBeVisible()

  await choose('b')
  await expect(page.getByText('2 fetched')).toBeVisible()
  await row('InstCombine').click()
  await expect(view).toContainText(/@b.*shl i32/s)

  await page.getByLabel('Filter functions').fill('c1')
  await button('Fetch all that match').click()
  await expect(page.getByText('3 fetched')).toBeVisible()
  await page.getByLabel('Filter functions').fill('')

  const saved = join(folder, 'kept.irdb')
  await app.answerDialog(saved)
  await button('Save As').click()
  await page.getByLabel('Also fetch those that match').fill('c2')
  await button('Fetch 1 function and save').click()
  await expect(notice(page, 'kept.irdb')).toBeVisible()

  await test.step('for a colleague', async () => {
    rmSync(join(env.XDG_CONFIG_HOME, 'irscope'), { recursive: true })
    const other = await launch(saved)
    const { view, row, button, choose } = partsOf(other.page)
    const asked = await answerQuestions(other, 'Cancel')
    await choose('d')
    await expect(row('not known')).toBeVisible()
    await button('Fetch its dumps…').click()
    await expect.poll(asked).toEqual([expect.stringMatching(/made elsewhere.*opt-22 -passes=sroa/s)])
    await expect(other.page.getByText('4 fetched')).toBeVisible()

    await answerQuestions(other, 'Run')
    await button('Fetch its dumps…').click()
    await row('InstCombine').click()
    await expect(view).toContainText(/@d.*shl i32/s)
  })
})

test('steps appear while the tool runs, and Cancel keeps them', async ({ launch, write, folder }) => {
  write('long.ll', compile(repeated(1000, (i) => `void f${i}(int *p, int n) { while (n--) p[n] += ${i}; }`)))
  const app = await launch()
  const { page } = app
  const { view, row, button } = partsOf(page)
  await answerQuestions(app, 'Run')
  await typeCommand(page, 'opt-22 -O3 long.ll -disable-output', folder)
  await expect(row('SROA')).toBeVisible()
  await button('Cancel').click()
  await expect(notice(page, 'The command was cancelled')).toBeVisible()
  await expect(page.getByRole('progressbar')).toBeHidden()
  await row('SROA').click()
  await expect(view).toContainText('phi i32')
})

test('with no LLVM the built-in passes work, and a tool can be added', async ({ launch, write, folder, env }) => {
  const own = join(folder, 'opt')
  symlinkSync(tool('which', ['opt-22']).trim(), own)
  env.PATH = join(folder, 'tmp')
  const { page, answerDialog } = await launch(write('small.ll', SMALL))
  const { row, button } = partsOf(page)
  await expect(row('mem2reg')).toContainText('−3')
  await button(/^Pipeline/).click()
  await expect(page.getByText('No opt was found')).toBeVisible()
  await button('LLVM tools…').click()
  await expect(page.getByText('No opt, llc, clang or rustc is on the PATH')).toBeVisible()

  await answerDialog(join(folder, 'small.ll'))
  await button('Add a tool…').click()
  await expect(page.getByRole('alert')).toContainText('is not named opt')
  await answerDialog(own)
  await button('Add a tool…').click()
  await expect(page.getByRole('row').last()).toContainText(/opt\s*22\./)
  await button(`Remove ${own}`).click()
  await expect(page.getByRole('table')).toBeHidden()
})
