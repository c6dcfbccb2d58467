import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, root, sample, test } from './app'

/** The Node that ran npm, which may be older than the one that runs the tests. */
const userNode = process.env.npm_node_execpath ?? process.execPath
const launcher = join(root, 'bin', 'irscope.cjs')
const MODULE = 'define i32 @f(i32 %x) {\n  %y = mul i32 %x, 8\n  ret i32 %y\n}\n'

const irscope = (args, options = {}) => spawnSync(userNode, [launcher, ...args], { encoding: 'utf8', ...options })

test("the commands that only read a module work on the user's Node", () => {
  const commands = [
    ['print'],
    ['verify'],
    ['stats'],
    ['types'],
    ['gep', '--function', 'f'],
    ['extract', '--function', 'f'],
    ['replace', '%x', '7', '--function', 'f'],
  ]
  for (const [command, ...rest] of commands) {
    expect(irscope([command, '-', ...rest], { input: MODULE }), command).toMatchObject({ status: 0 })
  }
  expect(irscope(['--help']).stdout).toContain('verify')
})

test('the others get their input, and give their output and exit status', ({ folder }) => {
  const recording = join(folder, 'r.irdb')
  expect(irscope(['opt', '-', '--save', recording], { input: MODULE }).status).toBe(0)
  expect(irscope(['show', recording, '--step', 'last']).stdout).toContain('shl i32 %x, 3')
  expect(irscope(['steps', 'missing.irdb'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('missing.irdb'),
  })
})

test('a command that is handed over to gets the signals, and its death is ours', async () => {
  const waiting = ['-e', 'console.log(String(process.pid)); setInterval(() => {}, 1000)']
  const script = `require('./bin/runtime.cjs').handOver(process.execPath, ${JSON.stringify(waiting)})`
  const parent = spawn(userNode, ['-e', script], { cwd: root })
  const child = parseInt(String(await once(parent.stdout, 'data')))
  parent.kill('SIGTERM')
  expect(await once(parent, 'exit')).toEqual([null, 'SIGTERM'])
  expect(() => process.kill(child, 0)).toThrow('ESRCH')
})

test('without a build or a display, it says so', ({ folder, env }) => {
  cpSync(join(root, 'bin'), join(folder, 'bin'), { recursive: true })
  const unbuilt = spawnSync(userNode, [join(folder, 'bin', 'irscope.cjs')], { encoding: 'utf8' })
  expect(unbuilt).toMatchObject({ status: 2, stderr: expect.stringContaining('npm run build') })

  const headless = irscope([sample], { env: { ...env, DISPLAY: '', WAYLAND_DISPLAY: '' } })
  expect(headless).toMatchObject({ status: 2, stderr: expect.stringContaining('no display') })
})

test('an installed copy that lacks the runtime says so, and downloads nothing', ({ folder, env }) => {
  const copy = join(folder, 'node_modules', 'irscope')
  for (const part of ['bin', 'out/cli']) cpSync(join(root, part), join(copy, part), { recursive: true })
  mkdirSync(join(folder, 'node_modules', 'electron'))
  writeFileSync(join(folder, 'node_modules', 'electron', 'index.js'), 'console.log("downloading")')
  const started = spawnSync(process.execPath, [join(copy, 'bin', 'irscope.cjs')], { env, encoding: 'utf8' })
  expect(started).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('irscope setup') })
})

test("npm's tarball holds the build, the notices and a set-up that runs", ({ folder, env }) => {
  const packed = execFileSync('npm', ['pack', '--ignore-scripts', '--json', '--pack-destination', folder], {
    cwd: root,
  })
  const [{ filename, files }] = JSON.parse(String(packed))
  const paths = files.map(({ path }) => path)
  expect(paths).toEqual(expect.arrayContaining(['LICENSE', 'out/NOTICES.txt', 'out/renderer/index.html']))

  execFileSync('tar', ['--extract', '--file', filename], { cwd: folder })
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'))
  const installed = (...args) =>
    spawnSync(process.execPath, ['package/bin/irscope.cjs', ...args], {
      cwd: folder,
      env,
      encoding: 'utf8',
      input: MODULE,
    })
  expect(installed('setup')).toMatchObject({ status: 0, stderr: expect.stringContaining('all is set up') })
  expect(installed('opt', '-', '--save', 'r.irdb').status).toBe(0)
  expect(installed('show', 'r.irdb', '--step', 'last').stdout).toContain('shl i32 %x, 3')
})
