/** The packages, as `npm run package` makes them but for compression. The .deb is unpacked, and not installed. */
import { chromium } from '@playwright/test'
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, root, sample, test as base } from './app'
import { NEEDS_SOLVER, partsOf, SMALL } from './window'

const output = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' })
const lines = (text) => text.trim().split('\n')

const test = base.extend({
  packages: [
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), 'irscope packages '))
      chmodSync(folder, 0o755)
      output(process.execPath, join(root, 'scripts', 'run.js'), 'package', '--uncompressed', '--into', folder)
      const [deb, archive] = ['.deb', '.tar'].map((ending) =>
        join(
          folder,
          readdirSync(folder).find((name) => name.endsWith(ending)),
        ),
      )
      const system = join(folder, 'system')
      output('dpkg-deb', '--extract', deb, system)
      await use({ deb, archive, system, app: join(system, 'opt', 'irscope') })
      rmSync(folder, { recursive: true })
    },
    { scope: 'worker', timeout: 300_000 },
  ],
  /** No Node or LLVM is on its path. The sandbox, which an unpacked copy cannot have everywhere, has its own test. */
  env: ({ env, folder, packages }, use) => {
    mkdirSync(join(folder, 'path'))
    symlinkSync(output('which', 'readlink').trim(), join(folder, 'path', 'readlink'))
    return use({ ...env, PATH: `${packages.system}/usr/bin:${folder}/path`, ELECTRON_DISABLE_SANDBOX: '1' })
  },
})

test('the .deb and the archive hold the same app, with its notices and without sources', ({ packages }) => {
  const inDeb = lines(output('dpkg-deb', '--contents', packages.deb))
  expect(inDeb.filter((line) => !/^(l|.rw.r-.r-.).* root\/root /.test(line))).toEqual([])
  expect(inDeb.filter((line) => line.startsWith('-rws'))).toEqual([expect.stringMatching(/chrome-sandbox$/)])
  expect(output('dpkg-deb', '--field', packages.deb, 'Depends')).not.toMatch(/node|llvm/)

  const files = readdirSync(packages.app, { recursive: true })
  const inArchive = lines(output('tar', '--list', '--file', packages.archive)).map((path) =>
    path.replace(/^[^/]+\/|\/$/g, ''),
  )
  expect(files.filter((path) => !inArchive.includes(path))).toEqual(['resources/apparmor-profile'])
  expect(inArchive).toContain('share/applications/irscope.desktop')
  expect(files.filter((path) => /\.(node|ts|h|map|asar)$|sqlite3\.c$/.test(path))).toEqual([
    `resources/node_modules/better-sqlite3/prebuilds/linux-${process.arch}.node`,
  ])

  expect(files).toEqual(expect.arrayContaining(['LICENSE.txt', 'LICENSE.electron.txt', 'LICENSES.chromium.html']))
  const notices = readFileSync(join(packages.app, 'NOTICES.txt'), 'utf8')
  const bundled = ['electron', 'svelte', 'cytoscape', '@codemirror/view', 'commander', 'birpc']
  for (const name of [...bundled, ...readdirSync(join(packages.app, 'resources', 'node_modules'))]) {
    expect(notices).toContain(`==\n${name} `)
  }
  expect(notices).toMatch(/SQLite 3\.\d+/)
})

test('the desktop entry has its icon, and takes the three kinds of file', ({ packages }) => {
  const share = join(packages.system, 'usr', 'share')
  const entry = readFileSync(join(share, 'applications', 'irscope.desktop'), 'utf8')
  expect(entry).toContain('Exec=irscope %F\nIcon=irscope\n')
  expect(readdirSync(join(share, 'icons/hicolor/256x256/apps'))).toEqual(['irscope.png'])

  expect(spawnSync('update-mime-database', [join(share, 'mime')]).status).toBe(0)
  const globs = [...readFileSync(join(share, 'mime', 'globs'), 'utf8').matchAll(/^(\S+):\*\.(\w+)$/gm)]
  expect(globs.map(([, , ending]) => ending).sort()).toEqual(['bc', 'irdb', 'll'])
  for (const [, type] of globs) expect(entry.match(/^MimeType=(.*)/m)[1].split(';')).toContain(type)
})

test('the command records, reports and proves', ({ env, folder, write }) => {
  const irscope = (...args) => execFileSync('irscope', args, { env, cwd: folder, encoding: 'utf8' })
  irscope('opt', write('a module.ll', SMALL), '--save', 'r.irdb')
  expect(irscope('show', 'r.irdb', '--step', 'last')).toContain('%m = shl i32 %x, 3')
  irscope('report', 'r.irdb', '--output', 'r.pdf')
  expect(readFileSync(join(folder, 'r.pdf'), 'latin1')).toMatch(/^%PDF-/)
  expect(
    irscope('check', write('pair.ll', NEEDS_SOLVER), '--source', 'src', '--target', 'tgt', '--timeout', '80'),
  ).toMatch(/proved.*solver|solver.*proved/is)
  expect(spawnSync('irscope', ['steps', 'missing.irdb'], { env }).status).toBe(2)
})

test('a fuse shuts out NODE_OPTIONS', ({ env, write }) => {
  env.NODE_OPTIONS = `--require ${write('intruder.cjs', 'console.log("loaded")')}`
  const stock = join(root, 'node_modules', 'electron', 'dist', 'electron')
  expect(String(execFileSync(stock, ['--eval', ''], { env: { ...env, ELECTRON_RUN_AS_NODE: '1' } }))).toBe('loaded\n')
  expect(String(execFileSync('irscope', ['--version'], { env }))).toMatch(/^[\d.]+\n$/)
})

test('the window steps, diffs, proves and draws, and the command opens another', async ({ env, packages, write }) => {
  // With the inspector's fuse off, Playwright can reach only the pages.
  const input = write('small.ll', SMALL.replace('@caller', '@_Z6calleri'))
  const app = spawn(join(packages.app, 'irscope-app'), ['--inspect=0', '--remote-debugging-port=0', input], { env })
  const ended = once(app, 'exit')
  try {
    let log = ''
    app.stderr.on('data', (text) => (log += text))
    await expect.poll(() => log).toMatch(/DevTools listening on ws:\S+\n/)
    expect(log).not.toContain('Debugger listening')
    const [pages] = (await chromium.connectOverCDP(log.match(/ws:\S+/)[0])).contexts()
    const page = pages.pages()[0] ?? (await pages.waitForEvent('page'))
    const { view, tab, row, functions, finished } = partsOf(page)
    await finished()
    await expect(functions).toContainText(/caller\s*\(int\)/)
    await page.keyboard.press(']')
    await tab('Diff').click()
    await expect(view.locator('.cell.removed')).toHaveText([/alloca/, /store/, /load/])
    await row('instcombine-mul').click()
    // On a busy machine a check may run out of time.
    await expect(async () => {
      await page.keyboard.press('v')
      await expect(page.getByText(/The solver found/).first()).toBeVisible()
    }).toPass()
    await tab('Use-def').click()
    await expect(view.locator('canvas').first()).toBeVisible()

    const second = pages.waitForEvent('page')
    expect(await once(spawn('irscope', [sample], { env }), 'exit')).toEqual([0, null])
    await expect(partsOf(await second).view).toContainText('@weigh')
  } finally {
    app.kill()
    await ended
  }
})

test("for a user who is not root, the page runs in Chromium's sandbox", async ({ env, folder }) => {
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {}
  test.skip(spawnSync('unshare', ['--user', 'true'], user).status !== 0, 'this system gives no user namespaces')
  if (env.XAUTHORITY) copyFileSync(env.XAUTHORITY, (env.XAUTHORITY = join(folder, 'xauthority')))
  if (user.uid) output('chown', '-R', `${user.uid}:${user.gid}`, folder)

  const command = spawn('irscope', {
    ...user,
    env: { ...env, HOME: folder, ELECTRON_DISABLE_SANDBOX: undefined },
    cwd: folder,
    detached: true,
  })
  const ended = once(command, 'exit')
  try {
    // One of the command's group is in a process namespace of its own, and has a filter on its system calls.
    const isSandboxed = new RegExp(`^NSpgid:\\t${command.pid}\\t[^]*^Seccomp:\\t2$`, 'm')
    const statuses = () =>
      spawnSync('cat /proc/[0-9]*/status', { shell: true, encoding: 'utf8' }).stdout.split(/^Name:/m)
    await expect.poll(() => statuses().some((status) => isSandboxed.test(status))).toBe(true)
  } finally {
    command.kill()
    await ended
  }
})
