/** Watches the system calls of every process of a whole run, with strace. */
import { _electron } from '@playwright/test'
import { execFileSync } from 'node:child_process'
import { chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, nativeControls, root } from './app'
import { test } from './listener'
import { NEEDS_SOLVER, partsOf, SMALL } from './window'

const STRACE = ['--follow-forks', '--seccomp-bpf', '--trace=execve,connect,sendto,sendmsg,sendmmsg']

/** Each call that names an internet address, or asks systemd to look one up. */
const attemptsIn = (trace) => trace.split('\n').filter((line) => /sa_family=AF_INET|systemd\/resolve/.test(line))

test('a whole run of the window attempts no connection', async ({ env, folder, write, server }) => {
  const log = join(folder, 'trace')
  const runtime = join(root, 'node_modules', 'electron', 'dist', 'electron')
  const traced = write('traced', `#!/bin/sh\nexec strace ${STRACE.join(' ')} --output "$TRACE" "$RUNTIME" "$@"\n`)
  chmodSync(traced, 0o755)
  // Given an executable, Playwright leaves out its own switches, which would turn Chromium's background traffic off.
  const electron = await _electron.launch({
    executablePath: traced,
    args: [root, write('small.ll', SMALL)],
    env: { ...env, TRACE: log, RUNTIME: runtime },
  })
  try {
    const page = await electron.firstWindow()
    const { view, tab, button, finished, row } = partsOf(page)
    expect(await electron.evaluate(({ app }) => app.commandLine.hasSwitch('disable-background-networking'))).toBe(false)

    await finished()
    await row('instcombine-mul').click()
    await tab('Diff').click()
    await expect(view).toContainText('shl')
    await page.keyboard.press('v')
    await expect(page.getByText(/The solver (found|ran out)/).first()).toBeVisible({ timeout: 60_000 })

    await nativeControls(electron).answerDialog(join(folder, 'r.pdf'))
    await button('Export report').click()
    await page.getByLabel('PDF').check()
    await button('Export…').click()
    await expect(page.getByRole('status').filter({ hasText: 'r.pdf' })).toBeVisible({ timeout: 60_000 })

    for (const graph of ['CFG', 'Use-def', 'Types']) {
      await tab(graph).click()
      await expect(view.locator('canvas').first()).toBeVisible()
    }
    await page.keyboard.press('r')
    const dialog = page.getByRole('dialog', { name: 'Run a function' })
    await dialog.getByLabel('%x').fill('3')
    await dialog.getByRole('button', { name: 'Run', exact: true }).click()
    await expect(page.getByRole('toolbar', { name: 'Run' })).toBeVisible()

    // The proof that an attempt would be seen: one from a process that the app starts.
    await electron.evaluate(
      ({ utilityProcess }, script) => void utilityProcess.fork(script),
      write('connect.cjs', `require('node:net').connect(${server.port}, '127.0.0.1').end()`),
    )
    await expect.poll(server.connections).toBe(1)
  } finally {
    await electron.close()
  }
  const trace = readFileSync(log, 'utf8')
  expect(trace, "the solver's process").toMatch(/execve\(.*"-e"/)
  expect(attemptsIn(trace)).toEqual([expect.stringContaining(`htons(${server.port})`)])
})

test('nor does the command line', ({ env, folder, write }) => {
  const log = join(folder, 'trace')
  const commands = [
    ['record', '--save', 'r.irdb', '--', 'opt-22', '-passes=mem2reg', '-disable-output', write('small.ll', SMALL)],
    ['report', 'r.irdb', '--output', 'r.pdf'],
    ['check', write('pair.ll', NEEDS_SOLVER), '--source', 'src', '--target', 'tgt', '--timeout', '80'],
  ]
  for (const args of commands) {
    const irscope = [process.execPath, join(root, 'bin', 'irscope.cjs'), ...args]
    execFileSync('strace', [...STRACE, '--output', log, ...irscope], { env, cwd: folder, stdio: 'pipe' })
    const trace = readFileSync(log, 'utf8')
    expect(trace).toContain('execve(')
    expect(attemptsIn(trace), args[0]).toEqual([])
  }
})
