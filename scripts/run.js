// The entry of every npm script. It starts on Node 20 with no package installed, and sets up what the task needs.
import { dirname, join, resolve } from 'node:path'
import { handOver, nodeIsNewEnough } from '../bin/runtime.cjs'
import { build, buildIfStale } from './build.js'
import { check } from './checks.js'
import { ensureElectron } from './setup/electron.js'
import { ensureNode } from './setup/node.js'
import { ensurePackages } from './setup/packages.js'
import { BENCH_PACKAGES, ensureSystemPackages, TEST_PACKAGES, WINDOW_PACKAGES } from './setup/system.js'
import { addToPath, Failure, isRoot, root, run, say, tellingFailure, virtualDisplay } from './tools.js'

function ensureWindow(packages) {
  ensureSystemPackages(packages)
  ensureElectron()
}

/** npm runs scripts in the project's folder, but the user names files from where they stand. */
function filesOrSample(files) {
  if (files.length === 0) return [join(root, 'resources', 'samples', 'tour.ll')]
  return files.map((file) => resolve(process.env.INIT_CWD ?? '.', file))
}

const TASKS = {
  start(files) {
    ensureWindow(WINDOW_PACKAGES)
    buildIfStale()
    handOver(process.execPath, [join(root, 'bin', 'irscope.cjs'), ...filesOrSample(files)])
  },
  dev(files) {
    ensureWindow(WINDOW_PACKAGES)
    handOver('electron-vite', ['dev', '--watch', ...(isRoot ? ['--noSandbox'] : []), '--', ...filesOrSample(files)])
  },
  build() {
    build()
    try {
      ensureWindow(WINDOW_PACKAGES)
    } catch (error) {
      if (!(error instanceof Failure)) throw error
      say(`the command line is ready, but the window is not: ${error.message}`)
    }
  },
  /** npm runs it before it packs, which it also does to install from git. */
  prepare: buildIfStale,
  async package(args) {
    ensureElectron()
    buildIfStale()
    await (await import('./package/main.js')).makePackages(args)
  },
  test(names) {
    ensureWindow(TEST_PACKAGES)
    check(names)
  },
  bench(args) {
    ensureWindow(BENCH_PACKAGES)
    buildIfStale()
    run([...(process.env.DISPLAY ? [] : virtualDisplay), process.execPath, join(root, 'bench', 'main.ts'), ...args])
  },
}

await tellingFailure(async () => {
  const [task, ...args] = process.argv.slice(2)
  if (!nodeIsNewEnough) return handOver(ensureNode(), process.argv.slice(1))
  addToPath(join(root, 'node_modules', '.bin'))
  addToPath(dirname(process.execPath))
  ensurePackages()
  await TASKS[task](args)
})
