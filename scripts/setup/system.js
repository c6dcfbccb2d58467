import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { Failure, isOnPath, isRoot, run, say } from '../tools.js'

let libraries
function hasLibrary(name) {
  libraries ??= spawnSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' }).stdout
  // Where the loader keeps no list, Electron itself will name what it lacks.
  return !libraries || libraries.includes(name)
}

/** Debian's package names, each with a test that also holds for a copy from elsewhere. */
export const WINDOW_PACKAGES = {
  'libgtk-3-0': () => hasLibrary('libgtk-3.so'),
  libnss3: () => hasLibrary('libnss3.so'),
  libasound2: () => hasLibrary('libasound.so'),
  libgbm1: () => hasLibrary('libgbm.so'),
}

export const TEST_PACKAGES = {
  ...WINDOW_PACKAGES,
  xvfb: () => isOnPath('xvfb-run'),
  xauth: () => isOnPath('xauth'),
  strace: () => isOnPath('strace'),
  'shared-mime-info': () => isOnPath('update-mime-database'),
  'llvm-22': () => isOnPath('opt-22'),
  'clang-22': () => isOnPath('clang-22'),
  'llvm-19': () => isOnPath('opt-19'),
  'clang-19': () => isOnPath('clang-19'),
  'llvm-16': () => isOnPath('opt-16'),
  'llvm-14': () => isOnPath('opt-14'),
  'clang-14': () => isOnPath('clang-14'),
  // Debian 12's own rustc is too old to be recorded.
  'rustc-web': () => isOnPath('rustc'),
  csmith: () => isOnPath('csmith'),
  'libcsmith-dev': () => existsSync('/usr/include/csmith/csmith.h'),
}

export const BENCH_PACKAGES = { ...TEST_PACKAGES, time: () => existsSync('/usr/bin/time') }

export function ensureSystemPackages(packages) {
  if (process.platform !== 'linux') return
  const missing = Object.keys(packages).filter((name) => !packages[name]())
  if (missing.length === 0) return
  const install = ['apt-get', 'install', '--yes', '--no-install-recommends', ...missing]
  if (!isRoot || !isOnPath('apt-get')) {
    throw new Failure(`system packages are missing. On Debian or Ubuntu, run:\n  sudo ${install.join(' ')}`)
  }
  say(`installing ${missing.join(', ')}`)
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  run(['apt-get', 'update', '--quiet'], { env })
  run([...install, '--quiet'], { env })
}
